import { isIP, isIPv6 } from 'node:net';
import ipaddr from 'ipaddr.js';
import { bareHost, isPort } from './addresses.js';

interface Entry {
  name?: string;
  range?: [ipaddr.IPv4 | ipaddr.IPv6, number];
  /** Absent for every port. */
  port?: number;
}

const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\p{L}\p{M}\p{N}_.-]+)(?::(\d+))?$/iu;

/** The operator's own hosts: GLEANER_ALLOW_HOSTS. */
export class AllowList {
  private readonly entries: Entry[];

  constructor(texts: readonly string[] = []) {
    this.entries = texts
      .map((text) => text.trim())
      .filter((text) => text !== '')
      .map((text) => parseEntry(text) ?? refuseEntry(text));
  }

  /** `host` is a name or an IP address, as `bareHost` gives it. */
  includes(host: string, port: number): boolean {
    const entries = this.entries.filter((entry) => entry.port === undefined || entry.port === port);
    if (!isIP(host)) return entries.some((entry) => entry.name === host);
    const address = ipaddr.process(host);
    return entries.some(({ range }) => range?.[0].kind() === address.kind() && address.match(range));
  }
}

export function isHostEntry(text: string): boolean {
  return parseEntry(text) !== undefined;
}

function parseEntry(text: string): Entry | undefined {
  if (text.includes('/')) {
    const isRange = isIP(text.slice(0, text.indexOf('/'))) && ipaddr.isValidCIDR(text);
    return isRange ? { range: ipaddr.parseCIDR(text) } : undefined;
  }
  if (isIPv6(text)) return { range: rangeOfOne(text) };

  const [, typedHost, typedPort] = HOST_AND_PORT.exec(text) ?? [];
  const port = typedPort === undefined ? undefined : Number(typedPort);
  if (typedHost === undefined || (port !== undefined && !isPort(port))) return undefined;
  if (isIP(bareHost(typedHost))) return { range: rangeOfOne(bareHost(typedHost)), port };

  const name = bareHost(URL.parse(`http://${typedHost}`)?.hostname ?? '');
  // A URL reads "10.1" as 10.0.0.1, which is more likely a slip than the operator's wish.
  return isIP(name) || name.split('.').includes('') ? undefined : { name, port };
}

function rangeOfOne(text: string): Entry['range'] {
  const address = ipaddr.process(text);
  return [address, address.kind() === 'ipv4' ? 32 : 128];
}

function refuseEntry(text: string): never {
  const shown = /[@?]/.test(text) ? 'an entry with a login or a query' : `"${text}"`;
  throw new Error(
    `GLEANER_ALLOW_HOSTS: ${shown} is not a host, host:port, IP address or CIDR range such as 10.0.0.0/8.`,
  );
}
