import type { ConnectionProvider, WebReply, WebRequest } from '../connection.js';
import { SourceError } from '../source-error.js';
import { AddressGuard } from './address-guard.js';
import { explainAbort, explainFailure, isDroppedSocket } from './failures.js';
import { InProcessHostGate, type HostGate } from './host-gate.js';
import { httpProxyRoute } from './http-proxy-route.js';
import type { ProxyRule } from './proxy-settings.js';
import { ACCEPTED_ENCODINGS, readReply } from './read-reply.js';
import { RedirectChain } from './redirect-chain.js';
import { straightRoute, type Limits, type Route } from './route.js';
import { socksRoute } from './socks-route.js';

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

/**
 * Guards, paces and routes each hop of a request on its own: through the first proxy that covers it, or else straight.
 * undici's redirect and retry interceptors do not serve: they know no cookies, no permanent moves and no turns at a gate.
 */
export class GuardedConnection implements ConnectionProvider {
  private readonly guard: AddressGuard;
  private readonly gate: HostGate;
  private readonly limits: Limits;
  private readonly straight: Route;
  private readonly proxies: (ProxyRule & Route)[];
  private readonly defaultHeaders: Record<string, string>;
  private readonly underWay = new Set<AbortController>();
  private closed = false;

  constructor(options: ConnectionOptions = {}, rules: ProxyRule[] = []) {
    const { timeoutMs = DEFAULT_TIMEOUT_MS, maxBytes = DEFAULT_MAX_BYTES, userAgent = 'Gleaner' } = options;
    this.guard = new AddressGuard(options.allowHosts);
    this.gate = options.hostGate ?? new InProcessHostGate();
    this.limits = { timeoutMs, maxBytes };
    this.defaultHeaders = { 'user-agent': userAgent, accept: '*/*', 'accept-encoding': ACCEPTED_ENCODINGS };
    this.straight = straightRoute(this.guard, this.limits);
    this.proxies = rules.map((rule) => {
      const openRoute = rule.proxy.protocol === 'SOCKS5' ? socksRoute : httpProxyRoute;
      return { ...rule, ...openRoute(rule.proxy, this.limits) };
    });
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
    const message = 'The request was cancelled because its connection was closed.';
    for (const stop of this.underWay) stop.abort(new SourceError('UNREACHABLE', message));
    await Promise.all([this.straight, ...this.proxies].map((route) => route.close()));
  }

  private async walk(chain: RedirectChain, minIntervalMs: number, stop: AbortController): Promise<WebReply> {
    const { timeoutMs } = this.limits;
    let remainingMs = timeoutMs;
    for (;;) {
      const { url } = chain.hop;
      this.guard.checkLiteral(url);
      const gapMs = Math.max(minIntervalMs, this.guard.isOperatorsOwn(url) ? 0 : DEFAULT_GAP_MS);
      const leave = await this.gate.enter(url.host, gapMs, stop.signal);
      const startedAt = performance.now();
      const overdue = `The request to ${url.host} timed out after ${timeoutMs / 1000} s.`;
      const timer = setTimeout(() => stop.abort(new SourceError('TIMED_OUT', overdue)), remainingMs);
      try {
        const reply = await untilAborted(this.sendHop(chain, stop.signal), stop.signal);
        if (reply) return reply;
      } finally {
        clearTimeout(timer);
        leave();
      }
      remainingMs = Math.max(remainingMs - (performance.now() - startedAt), 0);
    }
  }

  /** Sends the chain's current hop. Gives nothing if the chain has another request to make. */
  private async sendHop(chain: RedirectChain, signal: AbortSignal): Promise<WebReply | undefined> {
    const { hop } = chain;
    const proxy = this.proxies.find((rule) => rule.covers(hop.url));
    if (proxy) await this.guard.checkNameForProxy(hop.url);
    signal.throwIfAborted();
    const response = await (proxy ?? this.straight).send(hop, signal).catch((error: unknown) => {
      // A server may drop a kept socket just as it is used again.
      if (!isDroppedSocket(error) || !chain.repeat()) throw error;
    });
    if (!response) return undefined;
    try {
      if (chain.follow(response)) return undefined;
      const reply = await readReply(response, hop.url, this.limits.maxBytes);
      return { ...reply, movedTo: chain.movedTo(reply.status) };
    } finally {
      // Reading a redirect's short body lets its socket be used again.
      if (!response.body.destroyed) await response.body.dump();
    }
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
