import type { LookupAddress } from 'node:dns';
import dns from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { LRUCache } from 'lru-cache/raw';
import { SourceError } from '../source-error.js';
import { bareHost, isPublicAddress, portOf } from './addresses.js';
import { AllowList } from './allow-list.js';

const REMEMBERED_NAMES = 1_000;
const PROXY_ANSWER_TTL_MS = 60_000;

/** Keeps requests away from addresses that are neither public nor on the allow list. */
export class AddressGuard {
  private readonly allowList: AllowList;
  /** The latest DNS answers. Straight connections never rely on them for safety. */
  private readonly answers = new LRUCache<string, { found: LookupAddress[]; at: number }>({
    max: REMEMBERED_NAMES,
  });

  constructor(allowHosts?: readonly string[]) {
    this.allowList = new AllowList(allowHosts);
  }

  /** Whether the host is on the allow list, itself or by an address that it last resolved to. */
  isOperatorsOwn(url: URL): boolean {
    const host = bareHost(url.hostname);
    const port = portOf(url);
    if (this.allowList.includes(host, port)) return true;
    return (
      this.answers.get(host)?.found.some(({ address }) => this.allowList.includes(address, port)) ?? false
    );
  }

  /** Sockets skip `lookup` for an IP address, so those are checked here. */
  checkLiteral(url: URL): void {
    const host = bareHost(url.hostname);
    if (isIP(host) && !this.permits(host, host, portOf(url))) throw refusal(host);
  }

  /** A socket's DNS lookup that gives only permitted addresses: what was checked is what is dialled. */
  lookupFor(port: number): LookupFunction {
    return (hostname, options, callback) => {
      const host = bareHost(hostname);
      dns.lookup(hostname, { ...options, all: true }).then(
        (found) => {
          this.answers.set(host, { found, at: performance.now() });
          const permitted = found.filter(({ address }) => this.permits(host, address, port));
          const [first] = permitted;
          if (!first) callback(refusal(host), []);
          else callback(null, options.all ? permitted : first.address, first.family);
        },
        (error: NodeJS.ErrnoException) => callback(error, []),
      );
    };
  }

  /** A proxy picks the address itself, so every local answer must be permitted. */
  async checkNameForProxy(url: URL): Promise<void> {
    const host = bareHost(url.hostname);
    const port = portOf(url);
    if (isIP(host) || this.allowList.includes(host, port)) return;
    const addresses = (await this.recentAnswer(host)).map(({ address }) => address);
    // These names mean loopback to the proxy even where our resolver does not know them (RFC 6761).
    if (addresses.length === 0 && `.${host}`.endsWith('.localhost')) addresses.push('127.0.0.1');
    if (!addresses.every((address) => this.permits(host, address, port))) throw refusal(host);
  }

  private async recentAnswer(host: string): Promise<LookupAddress[]> {
    const known = this.answers.get(host);
    if (known && performance.now() - known.at < PROXY_ANSWER_TTL_MS) return known.found;
    // Behind a proxy there is often no DNS for outside names; they are left to the proxy.
    const found = await dns.lookup(host, { all: true }).catch(() => []);
    this.answers.set(host, { found, at: performance.now() });
    return found;
  }

  private permits(host: string, address: string, port: number): boolean {
    return (
      this.allowList.includes(host, port) ||
      this.allowList.includes(address, port) ||
      isPublicAddress(address)
    );
  }
}

function refusal(host: string): SourceError {
  return new SourceError(
    'ADDRESS_REFUSED',
    `${host} is a private, loopback or reserved address. To fetch from it, add it to GLEANER_ALLOW_HOSTS.`,
  );
}
