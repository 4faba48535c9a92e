// The headers, cookies and login that a source sends to its own site, whatever its adapter.
import { z } from 'zod';
import { basicAuthorization, headersSchema, headerValue } from '../../sources/index.js';
import { unmaskText } from './unmasking.js';

/** Header values by their names in lower case. */
export type Access = Record<string, string>;

type OptionalText = z.ZodOptional<z.ZodNullable<z.ZodString>>;

export function loginFields(kind: 'Basic' | 'proxy'): { username: OptionalText; password: OptionalText } {
  const name = z.string().regex(/^[^:]*$/, `cannot hold a colon, which ends the name in a ${kind} login`);
  return { username: name.max(1000).nullish(), password: z.string().max(4000).nullish() };
}

export const accessSchema = z.object({
  headers: z.unknown().pipe(headersSchema.nullish()).optional(),
  cookies: headerValue.nullish(),
  ...loginFields('Basic'),
});

export type AccessInput = z.output<typeof accessSchema>;

function loginIn({ authorization = '' }: Access): { username?: string; password?: string } {
  const login = Buffer.from(/^Basic (.*)/.exec(authorization)?.[1] ?? '', 'base64').toString();
  return /^(?<username>[^:]*):(?<password>.*)$/s.exec(login)?.groups ?? {};
}

/** A mask stands for the stored value. */
export function toAccess(given: AccessInput | null | undefined, stored: Access = {}): Access | undefined {
  const { headers, cookies, username, password } = given ?? {};
  const access = Object.fromEntries(
    Object.entries(headers ?? {}).map(([name, value]) => [
      name.toLowerCase(),
      unmaskText(`access.headers.${name}`, value, stored[name.toLowerCase()]),
    ]),
  );
  if (cookies) {
    const more = unmaskText('access.cookies', cookies.replace(/^cookie: */i, ''), stored.cookie);
    access.cookie = [access.cookie, more].filter(Boolean).join('; ');
  }
  if (username || password) {
    const login = loginIn(stored);
    access.authorization = basicAuthorization(
      unmaskText('access.username', username ?? '', login.username),
      unmaskText('access.password', password ?? '', login.password),
    );
  }
  return Object.keys(access).length > 0 ? access : undefined;
}
