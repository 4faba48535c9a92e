// A client sends back what it was shown. A mask stands for what is stored, and is never stored or sent on itself.
import { Refusal } from '../../platform/index.js';
import { isAddress, MASK } from './masking.js';

function nothingBehindMask(field: string): Refusal {
  return new Refusal(
    'BAD_USER_INPUT',
    `${field}: has ${MASK} in place of a secret, and no stored one belongs there. Put the secret back in.`,
  );
}

/** Whether `whole` gives `masked` when parts of it are hidden. */
function fits(masked: string, whole: string): boolean {
  const [start = '', ...shown] = masked.split(MASK);
  const end = shown.pop() ?? '';
  let position = start.length;
  for (const part of shown) {
    const found = whole.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return whole.startsWith(start) && whole.endsWith(end) && position + end.length < whole.length;
}

function unmaskPart(field: string, given: string, stored = ''): string {
  if (!given.includes(MASK)) return given;
  if (!fits(given, stored)) throw nothingBehindMask(field);
  return stored;
}

function unmaskQuery(field: string, given: string, stored: string): string {
  const unused = stored.slice(1).split(/[&;]/);
  return given.replace(/[^?&;]+/g, (parameter) => {
    if (!parameter.includes(MASK)) return parameter;
    const place = unused.findIndex((candidate) => fits(parameter, candidate));
    return unmaskPart(field, parameter, place < 0 ? '' : unused.splice(place, 1)[0]);
  });
}

/** The stored query, with the given parameters in place of those of the same names. */
function layOver(given: string, stored: string): string {
  const names = new URLSearchParams(given);
  const kept = stored
    .slice(1)
    .split('&')
    .filter((parameter) => ![...new URLSearchParams(parameter).keys()].some((name) => names.has(name)));
  return [...kept, given.slice(1)].filter(Boolean).join('&');
}

export function unmaskAddress(field: string, given: string, stored?: string): string {
  // Some libraries escape the mask when they put an address together again.
  const masked = given.replace(/(?:%2A){3}/gi, MASK);
  if (!masked.includes(MASK)) return given;
  const url = new URL(masked);
  const before = URL.parse(stored ?? '');
  // One site's secrets are not for another.
  if (before?.host !== url.host) throw nothingBehindMask(field);

  const query = unmaskQuery(field, url.search, before.search);
  if (url.pathname === `/${MASK}`) {
    // This mask stands for the login and the query too.
    url.username ||= before.username;
    url.password ||= before.password;
    url.pathname = before.pathname;
    url.search = layOver(query, before.search);
  } else {
    const segments = before.pathname.split('/');
    url.pathname = url.pathname
      .split('/')
      .map((segment, place) => unmaskPart(field, segment, segments[place]))
      .join('/');
    url.search = query;
  }
  url.username = unmaskPart(field, url.username, before.username);
  url.password = unmaskPart(field, url.password, before.password);
  return url.href;
}

/** A password may have three stars in it, so a text is masked only if it is nothing else, or fits the stored one. */
export function unmaskText(field: string, given: string, stored?: string): string {
  if (given.includes(MASK) && stored && fits(given, stored)) return stored;
  if (given === MASK) throw nothingBehindMask(field);
  return given;
}

/** Each mask within a JSON value stands for what is stored in the same place. */
export function unmaskValue(field: string, given: unknown, stored: unknown): unknown {
  if (given === MASK && stored != null) return stored;
  if (typeof given === 'string') {
    const text = typeof stored === 'string' ? stored : undefined;
    return isAddress(given) ? unmaskAddress(field, given, text) : unmaskText(field, given, text);
  }
  if (typeof given !== 'object' || given === null) return given;
  const kept = new Map(Object.entries(stored ?? {}));
  const entries = Object.entries(given).map(([name, value]) => [
    name,
    unmaskValue(`${field}.${name.slice(0, 40)}`, value, kept.get(name)),
  ]);
  return Array.isArray(given) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}
