import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from 'es-toolkit/util';
import type { Visit } from '../../adapter.js';
import type { ConnectionProvider, WebDocument, WebReply, WebRequest } from '../../connection.js';
import { isHtmlPage } from '../../pages/page.js';
import { SourceError } from '../../source-error.js';
import { failureOfStatus, readRetryAt } from '../require-success.js';
import { botWall } from './failures.js';
import { type Formats, readResults, type Results } from './results.js';

export interface Page extends Results {
  document: WebDocument;
}

export interface ServiceRules {
  formats: Formats;
  /** What paths are under. Default: the source's address. */
  base?: string;
  /** The least time between requests, until a reply states another rate. */
  intervalMs: number;
  credentials?: Record<string, string>;
  /** The longest `Retry-After` that is sat out within a run. */
  patienceMs?: number;
  /** A failing status that may carry an ordinary answer. */
  alsoAnswersWith?: number;
  /** The failure that a reply's headers tell of, if any. */
  explain?(reply: WebReply): SourceError | undefined;
  /** Default: the visit's. */
  connection?: Pick<ConnectionProvider, 'connect'>;
}

/** Those that are undefined are left out. */
type Query = Record<string, string | number | undefined>;

/** The service has no such address, so another way in may be tried. */
export class NoSuchRoute extends SourceError {}

const ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 500;
const DEFAULT_PATIENCE_MS = 10_000;
const MAX_INTERVAL_MS = 60_000;
// Requests that leave evenly do not arrive evenly.
const PACE_MARGIN = 1.1;

/** `path` under a base that may end in a slash, or in any leading part of `path`. */
function endpoint(base: string, path: string, parameters: Query): URL {
  const url = new URL(base);
  const given = url.pathname.split('/').filter(Boolean);
  const wanted = path.split('/').filter(Boolean);
  const shared = given.findIndex((_, start) => given.slice(start).every((part, at) => part === wanted[at]));
  if (path !== '') url.pathname = [...(shared < 0 ? given : given.slice(0, shared)), ...wanted].join('/');
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

function readStatedInterval({ headers }: WebReply): number | undefined {
  const seconds = /^(\d+)s$/.exec(headers['x-rate-limit-interval'] ?? '')?.[1];
  const intervalMs = (Number(seconds) * 1000) / Number(headers['x-rate-limit-limit']);
  return intervalMs > 0 ? Math.min(intervalMs, MAX_INTERVAL_MS) : undefined;
}

/** One run's requests to one service: keeps its pace, retries what passes, and names what does not. */
export class ServiceClient {
  private intervalMs: number;

  constructor(
    private readonly visit: Visit,
    private readonly rules: ServiceRules,
  ) {
    this.intervalMs = rules.intervalMs;
  }

  askInJson(method: 'POST' | 'PUT', path: string, question: object): Promise<Page> {
    const headers = { accept: 'application/json', 'content-type': 'application/json' };
    return this.ask(path, {}, { method, headers, body: JSON.stringify(question) });
  }

  async ask(path: string, parameters: Query, request: WebRequest = {}): Promise<Page> {
    const url = endpoint(this.rules.base ?? this.visit.url, path, parameters);
    for (let tries = 1; ; tries += 1) {
      const reply = await this.send(url, request);
      try {
        return this.read(reply);
      } catch (error) {
        if (!(error instanceof SourceError) || error instanceof NoSuchRoute) throw error;
        const retryAt = error.retryAt ?? readRetryAt(reply.headers['retry-after'], new Date());
        const waitMs = retryAt ? retryAt.getTime() - Date.now() : FIRST_BACKOFF_MS * 2 ** (tries - 1);
        const mayPass = error.fault === 'RATE_LIMITED' || error.fault === 'UNAVAILABLE';
        if (!mayPass || tries === ATTEMPTS || waitMs > (this.rules.patienceMs ?? DEFAULT_PATIENCE_MS)) {
          throw new SourceError(error.fault, error.message, { retryAt });
        }
        await sleep(Math.max(waitMs, 0) * PACE_MARGIN, undefined, { signal: this.visit.signal });
      }
    }
  }

  private async send(url: URL, request: WebRequest): Promise<WebReply> {
    const reply = await (this.rules.connection ?? this.visit.connection).connect(url.href, {
      ...request,
      credentials: this.rules.credentials,
      minIntervalMs: Math.ceil((request.minIntervalMs ?? this.intervalMs) * PACE_MARGIN),
      signal: this.visit.signal,
    });
    this.intervalMs = readStatedInterval(reply) ?? this.intervalMs;
    return reply;
  }

  private read(reply: WebReply): Page {
    const { formats, explain, alsoAnswersWith } = this.rules;
    const told = explain?.(reply);
    if (told) throw told;
    if (reply.headers['cf-mitigated'] || /\/(?:cookieAbsent|showLogin|login)(?:[/?]|$)/.test(reply.url)) {
      throw botWall(formats.name);
    }
    const byStatus = reply.status === alsoAnswersWith ? undefined : failureOfStatus(reply);
    if (byStatus) throw this.explainStatus(reply, byStatus);
    const { url, bytes, contentType } = reply;
    // Without the headers and the query, which can hold the key.
    const document = { url: url.replace(/\?.*/, ''), bytes, contentType };
    return { ...readResults(formats, document), document };
  }

  /** The body often tells more than the status: a bad key has come with 400 and with 503. */
  private explainStatus(reply: WebReply, byStatus: SourceError): SourceError {
    const { formats } = this.rules;
    if (reply.status === 404 || reply.status === 405) return new NoSuchRoute('BAD_REPLY', byStatus.message);
    const [byBody] = attempt(() => readResults(formats, reply));
    if (byBody !== null && !(byBody instanceof SourceError)) throw byBody;
    if (byBody && ['CREDENTIALS_REFUSED', 'QUOTA_SPENT', 'BLOCKED'].includes(byBody.fault)) return byBody;
    if (reply.status === 403 && isHtmlPage(reply)) return botWall(formats.name);
    return byStatus.fault === 'BAD_REPLY' && byBody?.fault === 'BAD_REPLY' ? byBody : byStatus;
  }
}
