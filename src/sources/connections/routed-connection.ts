import type { ConnectionProvider, WebReply, WebRequest } from '../connection.js';
import { SourceError } from '../source-error.js';
import { AddressGuard } from './address-guard.js';
import { explainAbort, explainFailure, isDroppedSocket } from './failures.js';
import { InProcessHostGate, type HostGate } from './host-gate.js';
import { ACCEPTED_ENCODINGS, readReply } from './read-reply.js';
import { RedirectChain } from './redirect-chain.js';
import type { Route } from './route.js';

export interface ConnectionOptions {
  /** Hosts, host:port pairs, IP addresses and CIDR ranges that may be fetched although they are not public. */
  allowHosts?: readonly string[];
  /** For a whole request, with its redirects and body but without its waits at the gate. Default 30 s. */
  timeoutMs?: number;
  /** For a body, after decompression. Default 32 MiB. */
  maxBytes?: number;
  userAgent?: string;
  /** Default: a gate of this connection's own. */
  hostGate?: HostGate;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
const DEFAULT_GAP_MS = 500;
/** A gateway's way of saying that no server answered it. */
const GATEWAY_FAILURES = new Set([502, 504]);

/** The request and redirect loop that every kind of connection shares; a `Route` carries each hop. */
export class RoutedConnection implements ConnectionProvider {
  private readonly guard: AddressGuard;
  private readonly gate: HostGate;
  private readonly route: Route;
  private readonly timeoutMs: number;
  private readonly maxBytes: number;
  private readonly defaultHeaders: Record<string, string>;
  private readonly underWay = new Set<AbortController>();
  private closed = false;

  constructor(options: ConnectionOptions, openRoute: (guard: AddressGuard, timeoutMs: number) => Route) {
    this.guard = new AddressGuard(options.allowHosts);
    this.gate = options.hostGate ?? new InProcessHostGate();
    this.timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    this.maxBytes = options.maxBytes ?? DEFAULT_MAX_BYTES;
    this.defaultHeaders = {
      'user-agent': options.userAgent ?? 'Gleaner',
      accept: '*/*',
      'accept-encoding': ACCEPTED_ENCODINGS,
    };
    this.route = openRoute(this.guard, this.timeoutMs);
  }

  async connect(url: string, request: WebRequest = {}): Promise<WebReply> {
    const chain = new RedirectChain(url, request, this.defaultHeaders);
    const { signal } = request;
    const stop = new AbortController();
    const cancel = (): void => stop.abort(explainAbort(signal?.reason, chain.hop.url.host));
    if (this.closed || signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    this.underWay.add(stop);
    try {
      return await this.walk(chain, request.minIntervalMs ?? 0, stop);
    } catch (error) {
      throw explainFailure(stop.signal.reason ?? error, chain.hop.url.host);
    } finally {
      this.underWay.delete(stop);
      signal?.removeEventListener('abort', cancel);
    }
  }

  isConnectible(url: string): Promise<boolean> {
    return this.connect(url, { method: 'HEAD', followRedirects: false }).then(
      (reply) => !GATEWAY_FAILURES.has(reply.status),
      () => false,
    );
  }

  /** Cancels the requests under way and closes every socket. */
  async close(): Promise<void> {
    this.closed = true;
    for (const stop of this.underWay) {
      stop.abort(
        new SourceError('UNREACHABLE', 'The request was cancelled because its connection was closed.'),
      );
    }
    await this.route.close();
  }

  private async walk(chain: RedirectChain, minIntervalMs: number, stop: AbortController): Promise<WebReply> {
    let remainingMs = this.timeoutMs;
    for (;;) {
      const { url } = chain.hop;
      this.guard.checkLiteral(url);
      const gapMs = Math.max(minIntervalMs, this.guard.isOperatorsOwn(url) ? 0 : DEFAULT_GAP_MS);
      const leave = await this.gate.enter(url.host, gapMs, stop.signal);
      const startedAt = performance.now();
      const timer = setTimeout(() => stop.abort(this.timeoutAt(url)), Math.max(remainingMs, 0));
      try {
        const reply = await untilAborted(this.exchange(chain, stop.signal), stop.signal);
        if (reply) return reply;
      } finally {
        clearTimeout(timer);
        leave();
      }
      remainingMs -= performance.now() - startedAt;
    }
  }

  /** Sends the chain's current hop. Gives nothing if the chain has another request to make. */
  private async exchange(chain: RedirectChain, signal: AbortSignal): Promise<WebReply | undefined> {
    signal.throwIfAborted();
    const { hop } = chain;
    const response = await this.route.send(hop, signal).catch((error: unknown) => {
      // A server may drop a kept socket just as it is used again.
      if (!isDroppedSocket(error) || !chain.repeat()) throw error;
    });
    if (!response) return undefined;
    try {
      if (chain.follow(response)) return undefined;
      const reply = await readReply(response, hop.url, this.maxBytes);
      return { ...reply, movedTo: chain.movedTo(reply.status) };
    } finally {
      // Reading a redirect's short body lets its socket be used again.
      if (!response.body.destroyed) await response.body.dump();
    }
  }

  private timeoutAt(url: URL): SourceError {
    return new SourceError(
      'TIMED_OUT',
      `The request to ${url.host} timed out after ${this.timeoutMs / 1000} s.`,
    );
  }
}

/** undici heeds a signal only once it has a socket, and DNS lookups never do. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener('abort', onAbort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
  });
}
