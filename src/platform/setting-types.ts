// The kinds of value that environment variables hold. Each fault reads on from the variable's name.
import { isIP } from 'node:net';
import { resolve } from 'node:path';
import proxyAddress from 'proxy-addr';
import { z, type ZodType } from 'zod';

export function listOf(entry: ZodType<string, string> = z.string()): ZodType<string[], string> {
  return z
    .string()
    .transform((text) => text.split(',').flatMap((part) => part.trim() || []))
    .pipe(z.array(entry));
}

// `Number` alone would take a blank for 0, and "0x10" for 16.
function numberLike(form: RegExp, fits: (value: number) => boolean, fault: string): ZodType<number, string> {
  return z
    .string()
    .trim()
    .refine((text) => form.test(text) && fits(Number(text)), fault)
    .transform(Number);
}

const DECIMAL = /^\d*\.?\d+$/;

export function wholeNumber(min: number, max: number): ZodType<number, string> {
  return numberLike(
    /^\d+$/,
    (value) => value >= min && value <= max,
    `must be a whole number from ${min} to ${max}`,
  );
}

export function amount(max: number): ZodType<number, string> {
  return numberLike(DECIMAL, (value) => value <= max, `must be a number from 0 to ${max}`);
}

export function positiveAmount(max: number): ZodType<number, string> {
  return numberLike(DECIMAL, (value) => value > 0 && value <= max, `must be a number above 0, up to ${max}`);
}

export const hostName = z
  .string()
  .refine(
    (text) => isIP(text) > 0 || /^[\w.-]+$/.test(text),
    'must be an IP address or a host name, with no port',
  );

export const absolutePath = z.string().transform((path) => resolve(path));

export const databaseUrl = z.string().regex(/^postgres(ql)?:\/\//, 'must start with postgres://');

export const smtpUrl = z.url({ protocol: /^smtps?$/, error: 'must look like smtp://user:password@host:587' });

export const sender = z.string().regex(/^.*[^\s<@]@[^\s>@].*$/, 'must hold an e-mail address, on one line');

export const webUrl = z.url({
  protocol: /^https?$/,
  error: 'must be an http:// or https:// address',
  abort: true,
});

/** Paths are added to it. */
export const baseUrl = webUrl.regex(/^[^?#]*$/, 'must have no query or fragment');

/** In the form that browsers send, since it is compared as text. */
export const corsOrigin = z
  .string()
  .refine(
    (text) => text === '*' || /^[a-z][a-z\d+.-]*:\/\/[^\s/?#@*]+\/?$/i.test(text),
    'must be * or an origin such as https://example.org, with no path',
  )
  .transform(
    (text) => (/^https?:/i.test(text) ? URL.parse(text)?.origin : undefined) ?? text.replace(/\/$/, ''),
  );

const NO_PROXY = 'none';

const proxyRange = z.string().refine((text) => {
  try {
    // A bare number would pass as an address, though a count of hops was surely meant.
    return text === NO_PROXY || (!/^\d+$/.test(text) && Boolean(proxyAddress.compile(text)));
  } catch {
    return false;
  }
}, 'must be an IP address, a range such as 10.0.0.0/8, loopback, linklocal, uniquelocal or none');

export const proxyRanges = listOf(proxyRange).transform((ranges) =>
  ranges.filter((range) => range !== NO_PROXY),
);
