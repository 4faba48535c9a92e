import type { RequestListener } from 'node:http';
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { ProxyConnection } from '../../../src/sources/connections/index.js';
import { serve } from '../../support/loopback.js';
import { startProxy } from '../../support/proxy.js';
import { startSocks } from '../../support/socks.js';
import { failureOf, freePort, proxied, resolveToLoopback, serveTls, textOf } from './support.js';

const login = { username: 'desk@news', password: 'p@ss:%41=;пароль%' };
const echoHeaders: RequestListener = (request, response) => response.end(JSON.stringify(request.headers));

describe.each([
  { scheme: 'http', serveSite: serve },
  { scheme: 'https', serveSite: serveTls },
])('$scheme through a proxy', ({ scheme, serveSite }) => {
  test('the proxy gets the password exactly, and the site never does', async () => {
    const site = new URL('/feed?page=2', await serveSite(echoHeaders));
    const proxy = await startProxy(login);
    const reply = await proxied({ ...proxy, ...login }).connect(site.href);
    const form =
      scheme === 'http' ? { method: 'GET', target: site.href } : { method: 'CONNECT', target: site.host };
    expect(proxy.requests).toEqual([{ ...form, login: 'desk@news:p@ss:%41=;пароль%' }]);
    expect(JSON.parse(textOf(reply)).host).toBe(site.host);
    expect(textOf(reply)).not.toContain('authorization');
  });

  test('a 407 is the proxy refusing the credentials, told without secrets', async () => {
    const site = await serveSite(echoHeaders);
    const connection = proxied({ ...(await startProxy(login)), username: 'desk', password: 'SECRET' });
    const request = connection.connect(`${site}/?key=SECRET`);
    expect(await failureOf(request)).toMatch(/^PROXY_REFUSED: .*the proxy refused the credentials/);
    expect(inspect(await request.catch((error) => error))).not.toContain('SECRET');
  });

  test("the site's own 401 is a reply", async () => {
    const site = await serveSite((_, response) => response.writeHead(401).end());
    expect((await proxied(await startProxy()).connect(site)).status).toBe(401);
  });

  test('the size limit holds for each reply, through either kind of proxy', async () => {
    const site = await serveSite((request, response) =>
      response.end('a'.repeat(Number(request.url!.slice(1)))),
    );
    for (const proxy of [await startProxy(), { ...(await startSocks(login)).address, ...login }]) {
      const connection = proxied(proxy, { maxBytes: 5000 });
      for (let count = 0; count < 3; count++) {
        expect((await connection.connect(`${site}/5000`)).bytes).toHaveLength(5000);
      }
      expect(await failureOf(connection.connect(`${site}/5001`))).toMatch(/^TOO_LARGE/);
      expect(await failureOf(connection.connect(`${site}/5000000`))).toMatch(/^TOO_LARGE/);
    }
  });

  test('an unreachable proxy is named as the proxy', async () => {
    const site = await serveSite(echoHeaders);
    const port = await freePort();
    expect(await failureOf(proxied({ host: '127.0.0.1', port }).connect(site))).toBe(
      `UNREACHABLE: The proxy 127.0.0.1:${port} refused the connection.`,
    );
  });

  test('a site that the proxy cannot reach is not connectible', async () => {
    const connection = proxied(await startProxy());
    expect(await connection.isConnectible(await serveSite(echoHeaders))).toBe(true);
    expect(await connection.isConnectible(`${scheme}://127.0.0.1:${await freePort()}`)).toBe(false);
  });

  test('a name that does not resolve here is left to a proxy, which may itself be private', async () => {
    resolveToLoopback();
    const site = (await serveSite(echoHeaders)).replace('127.0.0.1', 'news.test');
    expect((await proxied(await startProxy(), { allowHosts: [] }).connect(site)).status).toBe(200);
  });

  test.each(['127.0.0.1', 'news.test', 'any.localhost'])(
    'private %s never reaches the proxy',
    async (host) => {
      resolveToLoopback('news.test');
      const site = (await serveSite(echoHeaders)).replace('127.0.0.1', host);
      const proxy = await startProxy();
      expect(await failureOf(proxied(proxy, { allowHosts: [] }).connect(site))).toMatch(/^ADDRESS_REFUSED/);
      expect(proxy.requests).toEqual([]);
    },
  );
});

test('a certificate for another name is refused inside a tunnel', async () => {
  resolveToLoopback();
  const site = (await serveTls(echoHeaders)).replace('127.0.0.1', 'other.test');
  expect(await failureOf(proxied(await startProxy()).connect(site))).toMatch(
    /other\.test.*made for another name/,
  );
});

test.each([
  { host: 'desk:SECRET@proxy.test', port: 8080 },
  { host: 'http://proxy.test', port: 8080 },
  { host: 'proxy.test:8080', port: 8080 },
  { host: '', port: 8080 },
  { host: 'proxy.test', port: 0 },
])('malformed proxy settings are refused at once: %o', (settings) => {
  expect(() => new ProxyConnection(settings)).toThrow(/^A proxy needs a bare host name/);
});
