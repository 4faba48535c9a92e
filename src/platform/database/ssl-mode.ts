// TLS as libpq, and so psql, understands it: https://www.postgresql.org/docs/current/libpq-ssl.html
// Even in its libpq mode, `pg` never falls back, and knows neither the default files nor `sslrootcert=system`.
import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { checkServerIdentity, type ConnectionOptions, type PeerCertificate } from 'node:tls';
import pg, { type ClientConfig } from 'pg';
import { messageOf } from '../refusal.js';
import { sqlState } from './errors.js';

type Ssl = ConnectionOptions | false;
type Setting = (name: string) => string | undefined;

const TLS_PARAMETER = /^ssl(?:mode|rootcert|cert|key|password|crl)?=/;
const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
/** What `ssl=` means, and `pg`'s own word for `require`. */
const SYNONYMS: Partial<Record<string, string>> = {
  true: 'require',
  1: 'require',
  'no-verify': 'require',
  false: 'disable',
  0: 'disable',
};
// Too many connections, or a server that is starting or stopping.
const NOT_NOW = ['53300', '57P03'];

/** Unlike Node, libpq accepts an IP address as the common name of a certificate that lists none. */
function checkHost(host: string, certificate: PeerCertificate): Error | undefined {
  const isNamed = certificate.subject?.CN === host && !certificate.subjectaltname?.includes('IP Address:');
  return isIP(host) && isNamed ? undefined : checkServerIdentity(host, certificate);
}

function tlsOptions(mode: string, setting: Setting): ConnectionOptions {
  function read(name: string, usualFile: string): string | undefined {
    const path = setting(name) ?? join(homedir(), '.postgresql', usualFile);
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  }
  const root = setting('sslrootcert');
  const ca = root === 'system' ? undefined : read('sslrootcert', 'root.crt');
  const mustVerify = mode.startsWith('verify');
  if (root === 'system' && mode !== 'verify-full') {
    throw new Error('sslrootcert=system needs sslmode=verify-full.');
  }
  if (mustVerify && root && root !== 'system' && !ca) throw new Error(`sslrootcert ${root} does not exist.`);
  const cert = read('sslcert', 'postgresql.crt');
  return {
    ca,
    crl: ca && read('sslcrl', 'root.crl'),
    cert,
    key: cert && read('sslkey', 'postgresql.key'),
    passphrase: setting('sslpassword'),
    rejectUnauthorized: mustVerify || ca !== undefined,
    // Anybody can get a certificate from a public authority, so with those the name always counts.
    checkServerIdentity: ca && mode !== 'verify-full' ? () => undefined : checkHost,
  };
}

/** What to try, and what to fall back to. */
function choicesOf(setting: Setting): [Ssl, Ssl?] {
  const given = setting('sslmode') ?? (setting('sslrootcert') === 'system' ? 'verify-full' : 'prefer');
  const mode = SYNONYMS[given] ?? given;
  if (!MODES.includes(mode)) throw new Error(`sslmode must be one of ${MODES.join(', ')}.`);
  if (mode === 'disable') return [false];
  const tls = tlsOptions(mode, setting);
  if (mode === 'allow') return [false, tls];
  return mode === 'prefer' ? [tls, false] : [tls];
}

async function faultOf(config: ClientConfig): Promise<Error | undefined> {
  const client = new pg.Client(config).on('error', () => undefined);
  try {
    await client.connect();
    return undefined;
  } catch (error) {
    return error as Error;
  } finally {
    await client.end();
  }
}

function isUnreachable(fault: Error): boolean {
  const { syscall = '' } = fault as NodeJS.ErrnoException;
  return (
    ['connect', 'getaddrinfo'].includes(syscall) ||
    fault.message === 'timeout expired' ||
    NOT_NOW.includes(sqlState(fault) ?? '')
  );
}

/** How to connect to `url`. Where its mode leaves a choice, a trial connection makes it. */
export async function negotiateSsl(url: string, options: ClientConfig): Promise<ClientConfig> {
  const [address, query = ''] = url.split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  if (!parameters.has('sslmode')) parameters.set('sslmode', parameters.get('ssl') ?? '');
  const setting: Setting = (name) =>
    parameters.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  // What `pg` finds in the address would override `ssl`.
  const others = query.split('&').filter((parameter) => !TLS_PARAMETER.test(parameter));
  const config = { ...options, connectionString: `${address}?${others.join('&')}` };

  const [first, second] = choicesOf(setting);
  const isUnixSocket = new pg.Client({ ...config, ssl: first }).host.startsWith('/');
  if (isUnixSocket) return { ...config, ssl: false };
  const firstFault = second !== undefined && (await faultOf({ ...config, ssl: first }));
  if (!firstFault) return { ...config, ssl: first };
  if (isUnreachable(firstFault)) throw firstFault;
  const secondFault = await faultOf({ ...config, ssl: second });
  if (!secondFault) return { ...config, ssl: second };
  const [withTls, without] = (first ? [firstFault, secondFault] : [secondFault, firstFault]).map(messageOf);
  throw new Error(withTls === without ? withTls : `${without} (with TLS: ${withTls})`, {
    cause: secondFault,
  });
}
