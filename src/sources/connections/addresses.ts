import ipaddr from 'ipaddr.js';
import { SourceError } from '../source-error.js';

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** Whether an IP address belongs to the open internet. */
export function isPublicAddress(text: string): boolean {
  const address = ipaddr.parse(text);
  if (address instanceof ipaddr.IPv6) {
    // IPv6-only networks reach every IPv4 site through this prefix, so the address inside decides.
    if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join('.'));
    if (!address.match(GLOBAL_IPV6)) return false;
  }
  return address.range() === 'unicast';
}

/** Errors never repeat the text, since it may hold a password or a key. */
export function parseWebAddress(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new SourceError('ADDRESS_REFUSED', 'Only a valid http:// or https:// address can be fetched.');
}

/** A URL's host name without IPv6 brackets or the DNS root's dot. */
export function bareHost(hostname: string): string {
  return hostname.replace(/^\[|[\].]$/g, '');
}

export function portOf(url: { port: string; protocol: string }): number {
  return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}

export function isPort(port: number): boolean {
  return Number.isInteger(port) && port >= 1 && port <= 65_535;
}
