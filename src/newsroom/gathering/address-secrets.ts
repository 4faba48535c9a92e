import { unescape } from 'node:querystring';

const MASK = '***';
const SECRET_NAME =
  /(?:key|token|secret|pass(?:word|wd|code)?|pwd|auth|authorization|sig|signature|credentials?|session(?:id)?|jwt)$/i;
const PATH_TOKEN = /[a-z\d]{24,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

/** The address with `***` for its login, its key-like parameters and the long tokens in it; and what was hidden. */
export function maskAddress(address: string): { masked: string; secrets: string[] } {
  const url = new URL(address);
  const secrets: string[] = [];
  function hide(secret: string): string {
    if (secret === '') return '';
    secrets.push(secret, unescape(secret));
    return MASK;
  }
  const hideTokens = (text: string): string =>
    text.replace(PATH_TOKEN, (token) => (/\d/.test(token) ? hide(token) : token));

  url.username = hide(url.username);
  url.password = hide(url.password);
  url.pathname = hideTokens(url.pathname);
  url.search = url.search.replace(/([?&;][^=&;]*)=([^&;]*)/g, (_, name: string, value: string) => {
    return `${name}=${SECRET_NAME.test(name) ? hide(value) : hideTokens(value)}`;
  });
  return { masked: secrets.length > 0 ? url.href : address, secrets };
}

/** What relative links may resolve against without inheriting the source's login or keys. */
export function withoutLoginOrKeys(address: string): string {
  if (!/[@?]/.test(address)) return address;
  const url = new URL(address);
  url.username = url.password = '';
  for (const name of [...url.searchParams.keys()]) if (SECRET_NAME.test(name)) url.searchParams.delete(name);
  return url.href;
}

export function maskSecrets(message: string, secrets: string[]): string {
  // A secret of a character or two would blot out the message and still not be hidden.
  const longestFirst = secrets.filter((secret) => secret.length > 2).sort((a, b) => b.length - a.length);
  return longestFirst
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed())])
    .reduce((text, secret) => text.replaceAll(secret, MASK), message);
}
