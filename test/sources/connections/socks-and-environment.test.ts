import { expect, onTestFinished, test } from 'vitest';
import { readConfig } from '../../../src/platform/config.js';
import { EnvironmentConnection } from '../../../src/sources/connections/index.js';
import { serve } from '../../support/loopback.js';
import { startProxy } from '../../support/proxy.js';
import { startSocks } from '../../support/socks.js';
import { failureOf, freePort, proxied, resolveToLoopback, serveTls, textOf } from './support.js';

const login = { username: 'desk', password: 'p@ss wörd' };
const hello = (_, response) => response.end('hello');

function fromEnvironment(environment: Record<string, string>) {
  const connection = new EnvironmentConnection(readConfig(environment).proxyVariables, {
    allowHosts: ['127.0.0.1'],
  });
  onTestFinished(() => connection.close());
  return connection;
}

test('SOCKS5 carries HTTP and HTTPS, and leaves names to the proxy', async () => {
  resolveToLoopback();
  const { address, targets } = await startSocks(login);
  const connection = proxied({ ...address, ...login });
  expect(textOf(await connection.connect(await serve(hello)))).toBe('hello');
  expect(textOf(await connection.connect((await serveTls(hello)).replace('127.0.0.1', 'news.test')))).toBe(
    'hello',
  );
  expect(targets).toEqual(['127.0.0.1', 'news.test']);
});

test('a SOCKS5 failure says whose it is, and a private address never reaches the proxy', async () => {
  const { address, targets } = await startSocks(login);
  const site = await serve(hello);
  const through = (changes: object, options = {}, url = site) =>
    failureOf(proxied({ ...address, ...login, ...changes }, options).connect(url));
  expect(await through({ password: 'wrong' })).toMatch(/^PROXY_REFUSED.*credentials/);
  expect(await through({ username: undefined, password: undefined })).toMatch(/^PROXY_REFUSED/);
  expect(await through({ port: await freePort() })).toMatch(
    /^UNREACHABLE: The proxy .* refused the connection/,
  );
  expect(await through({}, { allowHosts: [] })).toMatch(/^ADDRESS_REFUSED/);
  expect(await through({}, {}, `http://${'a.'.repeat(130)}test`)).toMatch(/too long/);
  expect(() => proxied({ ...address, password: 'a'.repeat(256) })).toThrow(/255 bytes/);
  expect(targets).toEqual([]);
  expect(await through({}, {}, `http://127.0.0.1:${await freePort()}`)).toMatch(/could not reach/);
});

test('each scheme takes its own variable, in either letter case', async () => {
  const proxy = await startProxy(login);
  const socks = await startSocks(login);
  const user = `desk:${encodeURIComponent(login.password)}@127.0.0.1`;
  const connection = fromEnvironment({
    http_proxy: `${user}:${proxy.port}`,
    HTTPS_PROXY: `socks5://${user}:${socks.address.port}`,
  });
  expect(textOf(await connection.connect(await serve(hello)))).toBe('hello');
  expect(textOf(await connection.connect(await serveTls(hello)))).toBe('hello');
  expect([proxy.requests.length, socks.targets.length]).toEqual([1, 1]);
});

test.each([
  ['*', 0],
  ['<local>, .news.test', 0],
  ['other.test NEWS.test', 0],
  ['*.news.test', 0],
  ['ews.test', 1],
  ['news.test:1', 1],
])('with NO_PROXY=%s the proxy gets %i requests', async (list, count) => {
  resolveToLoopback('www.news.test');
  const proxy = await startProxy();
  const site = (await serve(hello)).replace('127.0.0.1', 'www.news.test');
  await fromEnvironment({ HTTP_PROXY: `http://127.0.0.1:${proxy.port}`, NO_PROXY: list }).connect(site);
  expect(proxy.requests).toHaveLength(count);
});

test('loopback is not handed to a proxy on another machine', async () => {
  resolveToLoopback();
  const connection = fromEnvironment({ HTTP_PROXY: 'http://proxy.invalid:3128' });
  expect(textOf(await connection.connect(await serve(hello)))).toBe('hello');
});

test('a malformed variable is named, without its value', () => {
  expect(() => fromEnvironment({ HTTPS_PROXY: 'ftp://desk:secret@proxy.invalid' })).toThrow(
    /^HTTPS_PROXY must(?!.*secret)/,
  );
});
