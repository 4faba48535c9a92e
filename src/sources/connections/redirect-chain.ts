import { unescape } from 'node:querystring';
import { mapKeys, omit, omitBy, pick } from 'es-toolkit/object';
import type * as ToughCookie from 'tough-cookie';
import type { Dispatcher } from 'undici';
import { loadLater } from '../../text/load-later.js';
import type { WebRequest } from '../connection.js';
import { basicAuthorization } from '../headers.js';
import { SourceError } from '../source-error.js';
import { parseWebAddress } from './addresses.js';
import type { Hop } from './route.js';

type Headers = Record<string, string>;

const MAX_REDIRECTS = 10;
/** One for each socket that a host can have idle. */
const MAX_REPEATS = 2;
const toughCookie = loadLater<typeof ToughCookie>('tough-cookie');

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const PERMANENT_REDIRECTS = new Set([301, 308]);
const ORIGIN_BOUND_HEADERS = ['authorization', 'proxy-authorization', 'cookie', 'host'];

/** What to ask next as one request is redirected, and what may be sent there. No I/O. */
export class RedirectChain {
  hop: Hop;
  /** As given, with its login. */
  private readonly first: URL;
  private readonly followRedirects: boolean;
  private headers: Headers;
  private readonly hasCredentials: boolean;
  /** Emptied for good once the chain leaves the first origin. */
  private credentials: Headers;
  private cookies?: ToughCookie.CookieJar;
  private readonly visited = new Set<string>();
  private repeats = 0;
  private permanentSoFar = true;
  private permanentUrl?: URL;

  constructor(address: string, request: WebRequest, defaultHeaders: Headers) {
    this.first = parseWebAddress(address);
    this.followRedirects = request.followRedirects ?? true;
    const headers = { ...defaultHeaders, ...inLowerCase(request.headers) };
    this.headers = omit(headers, ORIGIN_BOUND_HEADERS);
    const given = { ...pick(headers, ORIGIN_BOUND_HEADERS), ...inLowerCase(request.credentials) };
    this.hasCredentials = Object.keys(given).length > 0;
    this.credentials = { ...loginHeader(this.first), ...given };
    this.hop = this.hopTo(requestable(this.first), request.method ?? 'GET', request.body);
  }

  /** Moves `hop` on and returns true if the response is a redirect to follow. */
  follow({ statusCode: status, headers }: Dispatcher.ResponseData): boolean {
    const [location] = [headers.location ?? []].flat();
    if (!this.followRedirects || !REDIRECTS.has(status) || !location) return false;
    const from = this.hop;
    const url = redirectTarget(location, from.url);
    this.visited.add(visitKey(from));

    for (const cookie of [headers['set-cookie'] ?? []].flat()) {
      const { CookieJar } = toughCookie();
      this.cookies ??= new CookieJar(undefined, { looseMode: true });
      this.cookies.setCookieSync(cookie, from.url.href, { ignoreError: true });
    }
    if (url.origin !== this.first.origin) this.credentials = {};
    this.permanentSoFar &&= PERMANENT_REDIRECTS.has(status);
    if (this.permanentSoFar) this.permanentUrl = url;

    if (becomesGet(from.method, status)) {
      this.headers = omitBy(this.headers, (_, name) => name.startsWith('content-')) as Headers;
      this.hop = this.hopTo(url, 'GET');
    } else {
      this.hop = this.hopTo(url, from.method, from.body);
    }

    if (this.visited.has(visitKey(this.hop))) {
      throw new SourceError('BAD_REPLY', `${from.url.host} redirects in a loop.`);
    }
    if (this.visited.size > MAX_REDIRECTS) {
      throw new SourceError('BAD_REPLY', `${this.first.host} redirects more than ${MAX_REDIRECTS} times.`);
    }
    return true;
  }

  /** Returns true if `hop` may be sent once more. Only requests that change nothing are repeated. */
  repeat(): boolean {
    this.repeats += 1;
    return this.repeats <= MAX_REPEATS && (this.hop.method === 'GET' || this.hop.method === 'HEAD');
  }

  /** The address to store in place of the first, given the status that ended the chain. */
  movedTo(status: number): string | undefined {
    const succeeded = (status >= 200 && status < 300) || status === 304;
    if (!succeeded || !this.permanentUrl || this.permanentUrl.href === requestable(this.first).href) {
      return undefined;
    }
    if (this.permanentUrl.origin !== this.first.origin) {
      // Were it stored, the next request would hand the credentials to the other origin.
      return this.hasCredentials ? undefined : this.permanentUrl.href;
    }
    const moved = new URL(this.permanentUrl);
    moved.username = this.first.username;
    moved.password = this.first.password;
    return moved.href;
  }

  private hopTo(url: URL, method: Hop['method'], body?: string): Hop {
    const headers = { ...this.headers, ...this.credentials };
    const received = this.cookies?.getCookieStringSync(url.href);
    if (received) headers.cookie = mergeCookies(headers.cookie, received);
    return { url, method, headers, body };
  }
}

function inLowerCase(headers: Headers = {}): Headers {
  return mapKeys(headers, (_, name) => name.toLowerCase());
}

function loginHeader({ username, password }: URL): Headers {
  // Unlike decodeURIComponent, unescape accepts a stray "%".
  return username || password
    ? { authorization: basicAuthorization(unescape(username), unescape(password)) }
    : {};
}

function requestable(url: URL): URL {
  const address = url.origin + url.pathname + url.search;
  return address === url.href ? url : new URL(address);
}

function redirectTarget(location: string, from: URL): URL {
  // Header values arrive as one character per byte; escaping them keeps an unescaped UTF-8 path intact.
  const escaped = location.replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  try {
    return requestable(parseWebAddress(new URL(escaped, from).href));
  } catch {
    throw new SourceError(
      'ADDRESS_REFUSED',
      `${from.host} redirects to something that is not an http(s) address.`,
    );
  }
}

function becomesGet(method: Hop['method'], status: number): boolean {
  return status === 303 ? method !== 'HEAD' : method === 'POST' && (status === 301 || status === 302);
}

/** Coming back with a new cookie is a cookie check, not a loop. */
function visitKey({ method, url, headers }: Hop): string {
  return `${method} ${url.href} ${headers.cookie ?? ''}`;
}

/** A cookie that the server has just set replaces the caller's of the same name. */
function mergeCookies(given: string | undefined, received: string): string {
  const nameOf = (pair: string): string | undefined => pair.split('=', 1)[0];
  const receivedNames = new Set(received.split('; ').map(nameOf));
  const kept = (given ?? '').split(/; */).filter((pair) => pair !== '' && !receivedNames.has(nameOf(pair)));
  return [...kept, received].join('; ');
}
