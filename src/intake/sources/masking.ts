// Any part of a source's path or query may be its key, so all of it is the admins' alone.
import { unescape } from 'node:querystring';

export const MASK = '***';
/** An address within a text, without the punctuation that follows it. */
export const ADDRESS_IN_TEXT = /https?:\/\/[^\s"<>]*[^\s"'<>.,;:!?)]/gi;

export function isAddress(value: unknown): value is string {
  return typeof value === 'string' && /^https?:\/\//i.test(value) && URL.canParse(value);
}

/** What people below an admin, and the log, learn of an address: its site. */
export function maskAddress(address: string): string {
  const { origin, pathname, search } = new URL(address);
  return `${origin}/${pathname === '/' && search === '' ? '' : MASK}`;
}

/** What admins learn of an address. */
export function maskLogin(address: string): string {
  const url = new URL(address);
  url.username &&= MASK;
  url.password &&= MASK;
  return url.href;
}

export function loginOf(address: string): string[] {
  const { username, password } = new URL(address);
  return [username, password].filter(Boolean).flatMap((part) => [part, unescape(part)]);
}

/** Such as `/news/world/rss2.xml`. */
export function isPlainAddress(address: string): boolean {
  const { pathname, search } = new URL(address);
  const isWords = pathname.split(/[/._-]/).every((part) => /^[a-z]{0,15}\d{0,4}$/.test(part));
  return isWords && !search && loginOf(address).length === 0;
}

/** The ways in which a text may quote the path and query: whole, or by a part of `minLength` characters or more. */
export function quotesOf(address: string, minLength: number): string[] {
  const { pathname, search } = new URL(address);
  const parts = (pathname + search).split(/[/?&;=.]/).filter((part) => part.length >= minLength);
  return [pathname + search, pathname, search.slice(1), ...parts].flatMap((part) => [part, unescape(part)]);
}

export function maskSecrets(text: string, secrets: string[]): string {
  // A secret of a character or two would blot out the message and still not be hidden.
  const longestFirst = secrets.filter((secret) => secret.length > 2).sort((a, b) => b.length - a.length);
  return longestFirst
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed())])
    .reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
}

/** Masks the secrets, and the path and query of every address, since a redirect may have led to any. */
export function maskText(text: string, secrets: string[]): string {
  const withoutPaths = text.replace(ADDRESS_IN_TEXT, (found) =>
    isAddress(found) ? maskAddress(found) : MASK,
  );
  return maskSecrets(withoutPaths, secrets);
}
