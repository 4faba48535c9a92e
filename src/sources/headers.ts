import { z } from 'zod';
import type { ConnectionProvider } from './connection.js';

const MAX_HEADERS = 50;
/** These frame or route a request, so only the connection may set them. */
const RESERVED =
  /^(?:host|connection|content-length|transfer-encoding|upgrade|keep-alive|expect|te|proxy-.*)$/i;

export const headerValue = z
  .string()
  .trim()
  .max(8000)
  .regex(/^[\t\x20-\x7e\xa0-\xff]*$/, 'must be one line of Latin-1 text');

/** Request headers as an admin gives them: values by name. */
export const headersSchema = z.record(z.string(), headerValue).superRefine((headers, check) => {
  const names = Object.keys(headers);
  if (names.length > MAX_HEADERS) check.addIssue(`may hold up to ${MAX_HEADERS} headers`);
  // A wrong name is not repeated, since it is often a whole header line with its secret.
  if (!names.every((name) => /^[\w!#$%&'*+.^`|~-]{1,200}$/.test(name))) {
    check.addIssue('a header name may hold only letters, digits and hyphens, with no colon or space');
  }
  const reserved = names.find((name) => RESERVED.test(name));
  if (reserved) check.addIssue(`${reserved.slice(0, 40)} is set by the connection and cannot be given`);
});

export function basicAuthorization(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** A connection that adds `access` to requests for the origin of `address`, and to no others. */
export function withAccess(
  connection: ConnectionProvider,
  address: string,
  access: Record<string, string> | undefined,
): ConnectionProvider {
  if (!access) return connection;
  const { origin } = new URL(address);
  return {
    connect(url, request) {
      if (URL.parse(url)?.origin !== origin) return connection.connect(url, request);
      // As credentials, they are dropped at a redirect to another origin.
      return connection.connect(url, { ...request, credentials: { ...access, ...request?.credentials } });
    },
    isConnectible: (url) => connection.isConnectible(url),
  };
}
