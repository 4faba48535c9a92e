// The headers, cookies and login that a source sends to its own site, whatever its adapter.
import { z } from 'zod';
import { basicAuthorization, headersSchema, headerValue } from '../../sources/index.js';

/** Header values by their names in lower case. */
export type Access = Record<string, string>;

export const accessSchema = z
  .object({
    headers: z.unknown().pipe(headersSchema.nullish()).optional(),
    cookies: headerValue.nullish(),
    username: z
      .string()
      .max(1000)
      .regex(/^[^:]*$/, 'cannot hold a colon, which ends the name in a Basic login')
      .nullish(),
    password: z.string().max(4000).nullish(),
  })
  .transform(({ headers, cookies, username, password }): Access | undefined => {
    const access = Object.fromEntries(
      Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
    );
    if (cookies) {
      access.cookie = [access.cookie, cookies.replace(/^cookie: */i, '')].filter(Boolean).join('; ');
    }
    if (username || password) access.authorization = basicAuthorization(username ?? '', password ?? '');
    return Object.keys(access).length > 0 ? access : undefined;
  });
