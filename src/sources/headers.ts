import { z } from 'zod';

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
