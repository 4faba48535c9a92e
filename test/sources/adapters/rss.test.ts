import { expect, test } from 'vitest';
import { serve } from '../../support/loopback.js';
import { createSource } from './visit.js';

const feed = (title) => `<rss><channel><item><title>${title}</title></item></channel></rss>`;

/** Routes are `{ status, headers, body }`, and may be changed between runs. */
async function startSite(routes, path = '/feed') {
  const requests = [];
  const origin = await serve((request, response) => {
    requests.push(request);
    const { status = 200, headers = {}, body = '' } = routes[request.url] ?? { status: 404 };
    response.writeHead(status, headers).end(body);
  });
  return { origin, requests, source: createSource('rss', origin + path) };
}

test('a feed is asked for once, and then conditionally', async () => {
  const modified = 'Mon, 01 Jan 2024 00:00:00 GMT';
  const routes = { '/feed': { body: feed('A'), headers: { etag: 'W/"1"', 'last-modified': modified } } };
  const { source, requests } = await startSite(routes);
  expect(await source.run()).toMatchObject([{ title: 'A' }]);
  expect(requests).toHaveLength(1);
  routes['/feed'] = { status: 304 };
  expect(await source.run()).toEqual([]);
  expect(requests[1].headers).toMatchObject({ 'if-none-match': 'W/"1"', 'if-modified-since': modified });
});

test('the body decides what is new, and the latest ETag is sent', async () => {
  const routes = { '/feed': { body: feed('A'), headers: { etag: '"1"' } } };
  const { source, requests } = await startSite(routes);
  await source.run();
  routes['/feed'].headers.etag = '"2"';
  expect(await source.run()).toEqual([]);
  routes['/feed'].body = feed('B');
  expect(await source.run()).toMatchObject([{ title: 'B' }]);
  expect(requests[2].headers['if-none-match']).toBe('"2"');
});

test.each([
  ['a day after the last full fetch', 'Mon, 01 Jan 2024 00:00:00 GMT', 25],
  ['when Last-Modified is in the future', 'Fri, 01 Jan 2100 00:00:00 GMT', 0],
])('the fetch is unconditional %s', async (_, modified, hours) => {
  const headers = { etag: '"1"', 'last-modified': modified };
  const { source, requests } = await startSite({ '/feed': { body: feed('A'), headers } });
  await source.run();
  await source.run(new Date(Date.now() + hours * 3_600_000));
  expect(Object.keys(requests[1].headers).filter((name) => name.startsWith('if-'))).toEqual([]);
});

test.each([
  [301, '/new'],
  [308, '/new'],
  [302, '/feed'],
  [307, '/feed'],
])('after a %i the address is %s', async (status, path) => {
  const { source, origin } = await startSite({
    '/feed': { status, headers: { location: '/new' } },
    '/new': { body: feed('A') },
  });
  expect(await source.run()).toHaveLength(1);
  expect(source.url).toBe(origin + path);
});

test.each([
  [
    'announced',
    '/posts',
    '<link rel=alternate type=application/rss+xml href=/comments/feed><link rel=alternate type=application/atom+xml href=posts>',
  ],
  ['linked', '/news.rss', '<a href="/news.rss">Follow</a>'],
  ['at a usual path', '/rss.xml', '<p>Welcome'],
])("a site's feed is found when it is %s", async (_, path, html) => {
  const routes = {
    '/': { body: `<!doctype html>${html}` },
    '/comments/feed': { body: feed('Comment') },
    [path]: { body: feed('A') },
  };
  const { source, origin, requests } = await startSite(routes, '/');
  expect(await source.run()).toMatchObject([{ title: 'A' }]);
  expect(source.url).toBe(origin + path);
  expect(requests.filter((request) => request.url === path)).toHaveLength(1);
});

test('a site without a feed says so', async () => {
  const { source } = await startSite({ '/': { body: '<html><p>Welcome' } }, '/');
  await expect(source.run()).rejects.toThrow(/no feed was found/);
});

test('a known feed that turns into a page fails, and is not swapped for another', async () => {
  const routes = { '/sport': { body: feed('A') }, '/feed': { body: feed('Other') } };
  const { source } = await startSite(routes, '/sport');
  await source.run();
  routes['/sport'].body = '<html><p>Back soon';
  await expect(source.run()).rejects.toThrow(/HTML page, not a feed/);
});

test.each([
  [401, 'CREDENTIALS_REFUSED'],
  [403, 'BLOCKED'],
  [404, 'BAD_REPLY'],
  [410, 'GONE'],
  [429, 'RATE_LIMITED'],
  [502, 'UNAVAILABLE'],
])('status %i is %s, and the address is not quoted', async (status, fault) => {
  const { source } = await startSite({ '/?key=secret': { status } }, '/?key=secret');
  const error = await source.run().catch((caught) => caught);
  expect(error).toMatchObject({ fault, message: expect.stringContaining(`HTTP ${status}`) });
  expect(error.message).not.toContain('secret');
});

test('Retry-After is read as seconds or as a date', async () => {
  const inAnHour = Date.now() + 3_600_000;
  for (const wait of ['3600', new Date(inAnHour).toUTCString()]) {
    const { source } = await startSite({ '/feed': { status: 503, headers: { 'retry-after': wait } } });
    const { retryAt } = await source.run().catch((caught) => caught);
    expect(Math.abs(retryAt - inAnHour)).toBeLessThan(60_000);
  }
});
