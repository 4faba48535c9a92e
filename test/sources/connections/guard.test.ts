import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { isPublicAddress } from '../../../src/sources/connections/addresses.js';
import { AllowList } from '../../../src/sources/connections/allow-list.js';
import { serve } from '../../support/loopback.js';
import { startProxy } from '../../support/proxy.js';
import { failureOf, proxied, resolveToLoopback, straight } from './support.js';

test('only addresses of the open internet are classed as public', () => {
  const inner =
    `0.0.0.0 10.1.2.3 100.64.0.1 127.8.8.8 169.254.1.1 172.16.0.1 172.31.255.255 192.168.1.1 198.18.0.1
    224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1::
    2001::1 fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1`.split(/\s+/);
  const outer = ['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1', '64:ff9b::808:808'];
  expect([...inner, ...outer].filter(isPublicAddress)).toEqual(outer);
});

test('wrapping an IPv4 address in IPv6 never makes it public', () => {
  const prefixes = fc.constantFrom('::ffff:', '64:ff9b::');
  fc.assert(
    fc.property(fc.ipV4(), prefixes, (ip, prefix) => isPublicAddress(ip) || !isPublicAddress(prefix + ip)),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  [' Wiki.Test. ', 'wiki.test', 80, true],
  ['wiki.test', 'sub.wiki.test', 80, false],
  ['wiki.test:80', 'wiki.test', 80, true],
  ['wiki.test:80', 'wiki.test', 443, false],
  ['вікі.test', new URL('http://вікі.test').hostname, 80, true],
  ['10.0.0.0/8', '10.9.9.9', 80, true],
  ['10.0.0.0/8', '::ffff:a00:1', 80, true],
  ['10.0.0.0/8', '11.0.0.1', 80, false],
  ['fd00::/8', 'fd12::1', 80, true],
  ['fd00::/8', '10.0.0.1', 80, false],
  ['::1', '::1', 80, true],
  ['[::1]:8080', '::1', 8080, true],
  ['', 'wiki.test', 80, false],
])('the entry "%s" covers %s port %i: %s', (entry, host, port, covered) => {
  expect(new AllowList([entry]).includes(host, port)).toBe(covered);
});

test.each([
  'http://wiki.test',
  '10.0.0.0/33',
  '10.1',
  '10.0.0.256',
  'a b',
  '*.test',
  '.test',
  'wiki.test:99999',
])('the malformed entry "%s" is named in an error', (entry) =>
  expect(() => straight({ allowHosts: [entry] })).toThrow(`GLEANER_ALLOW_HOSTS: "${entry}" is not`),
);

test.each(['127.0.0.1', '2130706433', '[::ffff:127.0.0.1]', 'news.test'])(
  'a loopback server written as %s is refused by default and never asked',
  async (host) => {
    resolveToLoopback('news.test');
    const handler = vi.fn((_, response) => response.end());
    const site = (await serve(handler)).replace('127.0.0.1', host);
    const connection = straight({ allowHosts: undefined });
    expect(await failureOf(connection.connect(site))).toMatch(/^ADDRESS_REFUSED: .*GLEANER_ALLOW_HOSTS/);
    expect(await connection.isConnectible(site)).toBe(false);
    expect(handler).not.toHaveBeenCalled();
  },
);

test.each(['news.test', '127.0.0.0/8', '127.0.0.1:PORT'])(
  'the entry %s lets a private name through',
  async (entry) => {
    resolveToLoopback('news.test');
    const { port } = new URL(await serve((_, response) => response.end()));
    const connection = straight({ allowHosts: [entry.replace('PORT', port)] });
    expect((await connection.connect(`http://news.test:${port}`)).status).toBe(200);
  },
);

test.each(['127.0.0.1', 'news.test'])(
  'a redirect to a private %s that is not allowed is refused',
  async (host) => {
    resolveToLoopback('news.test');
    const handler = vi.fn((_, response) => response.end());
    const location = (await serve(handler)).replace('127.0.0.1', host);
    const site = await serve((_, response) => response.writeHead(302, { location }).end());
    const options = { allowHosts: [new URL(site).host] };
    for (const connection of [straight(options), proxied(await startProxy(), options)]) {
      expect(await failureOf(connection.connect(site))).toMatch(/^ADDRESS_REFUSED: .*GLEANER_ALLOW_HOSTS/);
    }
    expect(handler).not.toHaveBeenCalled();
  },
);

test.each(['data:text/plain,SECRET', 'feed?key=SECRET', 'http://desk:SECRET@', ''])(
  '"%s" is refused as no web address, without being repeated',
  async (url) => {
    expect(await failureOf(straight().connect(url))).toBe(
      'ADDRESS_REFUSED: Only a valid http:// or https:// address can be fetched.',
    );
  },
);
