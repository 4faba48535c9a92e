import { expect, test } from 'vitest';
import { startSocks } from '../support/socks.js';
import { ADD_SOURCE, serveFeed, startNewsroom } from './newsroom.js';

const access = {
  headers: { 'X-Key': 'sample-key' },
  cookies: 'pass=sample-cookie',
  username: 'desk',
  password: 'sample',
};
const sent = ({ headers }) => [headers['x-key'], headers.cookie, headers.authorization].filter(Boolean);

test("a source's headers, cookies and login are encrypted, kept through edits, and removable", async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([{ title: 'One' }], { access });
  await room.update(feed.id, { rules: { exclude: [{ phrase: 'two' }] } });
  await feed.gather();
  expect(sent(feed.requests[0])).toEqual([
    'sample-key',
    'pass=sample-cookie',
    `Basic ${btoa('desk:sample')}`,
  ]);
  expect(JSON.stringify(await room.ctx.db.query('select * from sources'))).not.toMatch(/sample-/);
  expect(await room.show(feed.id, 'accessHeaders')).toEqual({
    accessHeaders: ['x-key', 'cookie', 'authorization'],
  });

  await room.update(feed.id, { access: null });
  await feed.gather();
  expect(sent(feed.requests[1])).toEqual([]);

  for (const headers of [{ Host: 'x' }, { 'X-Key: secret': '' }, { a: 'b\r\nc: d' }]) {
    const refusal = await room.admin.refused(ADD_SOURCE, {
      input: { adapter: 'rss', url: feed.url, access: { headers } },
    });
    expect(refusal).toEqual({
      code: 'BAD_USER_INPUT',
      message: expect.stringMatching(/^access.headers(?!.*secret)/),
    });
  }
});

test('they reach no other origin, by a redirect or by a feed that a page announces', async () => {
  const room = await startNewsroom();
  const elsewhere = await serveFeed([{ title: 'One' }]);
  const redirecting = await room.addFeed([], { access });
  redirecting.answer = (_, response) => response.writeHead(301, { location: elsewhere.url }).end();
  const announcing = await room.addFeed([], { access });
  announcing.answer = (_, response) =>
    response.end(`<html><link rel="alternate" type="application/rss+xml" href="${elsewhere.url}">`);
  for (const source of [redirecting, redirecting, announcing, announcing]) {
    expect((await source.gather()).error).toBeNull();
  }
  expect(elsewhere.requests.map(sent)).toEqual([[], [], [], []]);
});

test('testProxy tells a working proxy from one that refuses', async () => {
  const room = await startNewsroom();
  const { address } = await startSocks({ username: 'desk', password: 'right' });
  const { url } = await serveFeed();
  async function tryWith(password: string) {
    const input = { ...address, name: 'Sample', username: 'desk', password };
    const { addProxy } = await room.admin.ask(
      'mutation ($input: AddProxyInput!) { addProxy(input: $input) { id } }',
      { input },
    );
    return (
      await room.admin.ask(`mutation { testProxy(id: ${addProxy.id}, url: "${url}") { ok status error } }`)
    ).testProxy;
  }
  expect(await tryWith('right')).toEqual({ ok: true, status: 200, error: null });
  expect(await tryWith('wrong')).toEqual({
    ok: false,
    status: null,
    error: expect.stringContaining('credentials'),
  });
  const moderator = await room.signInAs('MODERATOR');
  expect((await moderator.refused(`mutation { testProxy(id: 1, url: "${url}") { ok } }`)).code).toBe(
    'FORBIDDEN',
  );
});
