import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { SourceAddresses1798761600101 } from '../../migrations/1798761600101-source-addresses.js';
import type { Context } from '../../src/platform/index.js';
import { defineAdapter } from '../../src/sources/index.js';
import type { Client } from '../support/app.js';
import { htmlPage, serveSite } from '../support/site.js';
import { ADD_SOURCE, serveFeed, startNewsroom, STORY, UPDATE_SOURCE } from './newsroom.js';

const KEY = 'hushhushhushhushhush';
const PAGE = 'https://letters.example.org/7/';
const ARTICLES = `{ articles { nodes { title externalId url html text imageUrl enclosures { url }
  origins { externalId url } source { name } } } }`;
const SOURCES =
  '{ sources { nodes { name url config lastError runs { error skipped { title url reason } } } } }';

function migrateAgain({ db }: Context) {
  return db.transaction(async ({ manager }) => {
    const migration = new SourceAddresses1798761600101();
    await migration.down(manager.queryRunner!);
    await migration.up(manager.queryRunner!);
  });
}

async function exportOpml(origin: string, { token }: Client) {
  const reply = await fetch(`${origin}/export?format=OPML`, {
    headers: { authorization: `Bearer ${token}` },
  });
  return reply.text();
}

test.each([`/feed/${KEY}.rss`, `/members/${KEY}/feed`, `/rss?hash=${KEY}&page=1`, `/?${KEY}`])(
  'only admins learn the address %s',
  async (path) => {
    const room = await startNewsroom();
    const moderator = await room.signInAs('MODERATOR');
    const feed = await serveFeed();
    const url = new URL(path, feed.url).href;
    const own = url.replaceAll('&', '&amp;');
    feed.answer = (_, response) =>
      response.end(`<rss><channel><title>Letters at ${own}</title><link>${own}</link>
        <item><title>Noted</title><link>${PAGE}</link><description><![CDATA[Rents rose.<a href="#n1">1</a>
          <img src="chart.png"> <a href="${own}">Your feed</a> is ${own}.]]></description></item>
        <item><title>Relative</title><link>posts/2</link><enclosure url="2.png" type="image/png"/></item>
        <item><title>Unlinked</title><description><![CDATA[<a href="#n">1</a><a href="?p=2">2</a>]]></description></item>
        <item xml:base="${own}"><title>Based</title><description><![CDATA[<img src="b.png">]]></description></item>
        <item><title>Echo</title><link>${own}#5</link><guid>${own}#5</guid></item>
        <item><link>${own}</link></item></channel></rss>`);
    const id = await room.add({ url, public: true });
    expect(await room.run(id)).toMatchObject({ stored: 5, rejected: 1 });

    const { articles } = await room.visitor.ask(ARTICLES);
    expect(articles.nodes[0].html).toContain(`<a href="${PAGE}#n1">`);
    expect(articles.nodes[0].html).toContain(`<img src="${PAGE}chart.png">`);
    expect(articles.nodes[1].url).toBe(new URL('/posts/2', url).href);

    const warn = vi.spyOn(room.ctx.log, 'warn');
    feed.answer = (_, response) => response.writeHead(410).end();
    await room.run(id);
    expect(warn).toHaveBeenCalledOnce();
    const seen = [
      articles,
      await moderator.ask(SOURCES),
      await exportOpml(room.origin, moderator),
      warn.mock.calls,
    ];
    expect(JSON.stringify(seen)).not.toContain('hush');
    expect(await room.show(id, 'url')).toEqual({ url });
    expect(await exportOpml(room.origin, room.admin)).toContain(own);
  },
);

test('relative links follow the home page that a feed names, and lose a key that the feed repeats', async () => {
  const room = await startNewsroom();
  const feed = await serveFeed();
  const { origin } = new URL(feed.url);
  feed.answer = (_, response) =>
    response.end(`<rss><channel><link>${origin}/blog/</link><item><title>One</title><link>one?part=news</link>
      <enclosure url="https://cdn.example.org/1.mp3?auth=${KEY}&amp;rate=64"/></item></channel></rss>`);
  await room.run(await room.add({ url: `${feed.url}?part=news&auth=${KEY}`, public: true }));
  expect((await room.visitor.ask(ARTICLES)).articles.nodes).toMatchObject([
    { url: `${origin}/blog/one?part=news`, enclosures: [{ url: 'https://cdn.example.org/1.mp3?rate=64' }] },
  ]);
});

test('stories keep their links when one script serves them and the feed', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed();
  await feed.gather([{ title: 'Five', link: `${feed.url}?story=5` }]);
  expect(await room.articles()).toMatchObject([{ url: `${feed.url}?story=5` }]);
});

test('the address that a feed is redirected to is not given away', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([], { public: true });
  const target = await serveFeed([{ title: 'Noted', link: PAGE }]);
  const location = `${target.url}?t=hush`;
  target.entries[0].text = `<a href="${location}">Your feed</a>`;
  feed.answer = (_, response) => response.writeHead(302, { location }).end();
  await feed.gather();
  expect(await room.publicArticles()).toMatchObject([{ html: `<a href="${PAGE}">Your feed</a>` }]);
});

test.each([`/board?hash=${KEY}`, `/${KEY}/board`])(
  'the crawled page %s and further start pages are not given away',
  async (path) => {
    const room = await startNewsroom();
    const body = `<h2>Channel</h2><p>${STORY}<a href="#n">1</a></p>`;
    const { origin } = await serveSite({ [path]: htmlPage('Board', body) });
    const config = { mode: 'blocks', startUrls: [`${origin}/${KEY}/missing`] };
    const id = await room.add({ adapter: 'crawler', url: origin + path, config, public: true });
    expect(await room.run(id)).toMatchObject({ stored: 1, rejected: 1 });
    const moderator = await room.signInAs('MODERATOR');
    const shown = await moderator.ask(SOURCES);
    expect(JSON.stringify([shown, await room.visitor.ask(ARTICLES)])).not.toContain('hush');

    await room.update(id, { config: { ...shown.sources.nodes[0].config, depth: 1 } });
    expect(await room.show(id, 'config')).toEqual({ config: { ...config, depth: 1 } });
  },
);

test('an error that quotes the address names only its site', async () => {
  const room = await startNewsroom();
  room.ctx.adapters.push(
    defineAdapter({
      name: 'talkative',
      description: 'Quotes its address.',
      configSchema: z.object({}),
      source: {
        read({ url }) {
          throw new Error(`No feed at ${url}, as ${KEY} has expired.`);
        },
      },
      parser: { parse: () => ({ items: [] }) },
    }),
  );
  const id = await room.add({ adapter: 'talkative', url: `https://example.org/feed/${KEY}.rss` });
  expect((await room.run(id)).error).toBe('No feed at https://example.org/***, as *** has expired.');
});

test('a mask in a changed address stands for the stored part, and is refused where there is none', async () => {
  const room = await startNewsroom();
  const feed = await serveFeed();
  const { host } = new URL(feed.url);
  const id = await room.add({ url: `http://desk:p%40ss@${host}/in/${KEY}/feed?key=a%2Bb&page=1` });
  const { url: shown } = await room.show(id, 'url');
  for (const [url, page] of [
    [shown.replace('page=1', 'page=2'), 2],
    [`http://***:***@${host}/in/***/feed?key=***&page=3`, 3],
    [`http://***:***@${host}/in/${KEY}/feed?key=%2A%2A%2A&page=4`, 4],
    [`http://${host}/***?page=5`, 5],
    [`http://${host}/***`, 5],
  ]) {
    await room.update(id, { url });
    await room.run(id);
    expect(feed.requests.at(-1)).toMatchObject({
      url: `/in/${KEY}/feed?key=a%2Bb&page=${page}`,
      headers: { authorization: `Basic ${btoa('desk:p@ss')}` },
    });
  }

  const refusal = { code: 'BAD_USER_INPUT', message: expect.stringContaining('in place of a secret') };
  for (const url of [`http://${host}/feed?other=***`, 'https://elsewhere.example.org/feed?key=***']) {
    expect(await room.admin.refused(UPDATE_SOURCE, { id, input: { url } })).toEqual(refusal);
  }
  const preview = 'query ($input: AddSourceInput!) { previewSource(input: $input) { found } }';
  for (const operation of [ADD_SOURCE, preview]) {
    expect(await room.admin.refused(operation, { input: { adapter: 'rss', url: shown } })).toEqual(refusal);
  }
  const content = await exportOpml(room.origin, await room.signInAs('MODERATOR'));
  await room.admin.ask('mutation ($input: ImportInput!) { importContent(input: $input) { stored } }', {
    input: { content },
  });
  expect((await room.admin.ask(SOURCES)).sources.nodes).toHaveLength(1);
});

test('a masked setting, header, cookie or password keeps the stored one', async () => {
  const room = await startNewsroom();
  const service = await serveFeed();
  const source = { adapter: 'sciencedirect', url: service.url };
  const access = { headers: { 'X-Desk': 'north' }, cookies: 'a=1', username: 'desk', password: 'p:w' };
  const id = await room.add({ ...source, config: { query: 'soil', apiKey: KEY }, access });
  const masked = {
    config: { query: 'clay', apiKey: '***' },
    access: {
      headers: { 'X-Desk': '***', 'X-New': '1' },
      cookies: '***',
      username: 'night',
      password: '***',
    },
  };
  await room.update(id, masked);
  await room.run(id);
  expect(service.requests[0].headers).toMatchObject({
    'x-els-apikey': KEY,
    'x-desk': 'north',
    'x-new': '1',
    cookie: 'a=1',
    authorization: `Basic ${btoa('night:p:w')}`,
  });
  expect((await room.admin.refused(ADD_SOURCE, { input: { ...source, ...masked } })).message).toMatch(
    /config.apiKey/,
  );

  const addProxy = (password: string) =>
    `mutation { addProxy(input: { name: "P", host: "127.0.0.1", port: 1, password: "${password}" }) { id } }`;
  expect((await room.admin.refused(addProxy('***'))).code).toBe('BAD_USER_INPUT');
  const { addProxy: proxy } = await room.admin.ask(addProxy(KEY));
  await room.admin.ask(`mutation { updateProxy(id: ${proxy.id}, input: { password: "***" }) { id } }`);
  const [{ sealed }] = await room.ctx.db.query<{ sealed: string }>(
    'select sealed_password as sealed from proxies',
  );
  expect(room.ctx.vault.decrypt(sealed)).toBe(KEY);
});

test('the upgrade takes addresses out of stored articles, and leaves other links', async () => {
  const room = await startNewsroom();
  const site = 'https://example.org';
  const cases = [
    // The address, its column, a stored link, and what that becomes.
    [`/in/${KEY}/feed`, '/in/***/feed', `/in/${KEY}/feed#n1`, `${PAGE}#n1`],
    [`/at/${KEY}/feed`, `/at/${KEY}/feed`, `/at/${KEY}/chart.png`, `${PAGE}chart.png`],
    [`/rss?hash=${KEY}&p=1`, `/rss?hash=${KEY}&p=1`, `/rss?hash=${KEY}&amp;p=1#n1`, `${PAGE}#n1`],
    [
      '/%D0%BD%D0%BE%D0%B2%D0%B5/feed',
      '/%D0%BD%D0%BE%D0%B2%D0%B5/feed',
      '/%D0%BD%D0%BE%D0%B2%D0%B5/1',
      `${site}/%D0%BD%D0%BE%D0%B2%D0%B5/1`,
    ],
    ['/news.php', '/news.php', '/news.php?id=3', `${site}/news.php?id=3`],
    ['/news/feed.xml', '/news/feed.xml', '/news/chart.png', `${site}/news/chart.png`],
    ['/index.php?view=feed', '/index.php?view=feed', '/index.php?id=3', `${site}/index.php?id=3`],
  ];
  const ids = [];
  for (const [address, column, link] of cases) {
    const { id, gather } = await room.addFeed([{ title: address.slice(0, 3), guid: '1' }]);
    await gather();
    const settings = JSON.stringify({
      url: site + address,
      addedUrl: site + address,
      config: {},
      memory: {},
    });
    const sealed = address === column ? null : room.ctx.vault.encrypt(settings);
    await room.ctx.db.query('update sources set url = $2, added_url = $2, sealed = $3 where id = $1', [
      id,
      site + column,
      sealed,
    ]);
    await room.ctx.db.query('update articles set url = $2, html = $3 where source_id = $1', [
      id,
      PAGE,
      `<a href="${site}${link}">1</a>`,
    ]);
    ids.push(id);
  }
  await migrateAgain(room.ctx);

  for (const [place, [address, , , mended]] of cases.entries()) {
    expect(await room.articles({ sourceId: ids[place] })).toMatchObject([
      { url: PAGE, html: `<a href="${mended}">1</a>` },
    ]);
    expect(await room.show(ids[place], 'url')).toEqual({ url: site + address });
    const twin = await room.admin.refused(ADD_SOURCE, { input: { adapter: 'rss', url: site + address } });
    expect(twin.code).toBe('CONFLICT');
  }
});

test('a link that the upgrade took for a relative one comes back while the feed lists it', async () => {
  const room = await startNewsroom();
  const feed = await serveFeed();
  const folder = new URL('/shows/Qm7Xw2Lp9RtZk3Va/', feed.url).href;
  const id = await room.add({ url: `${folder}feed` });
  const episode = { title: 'Tides', guid: '1', link: PAGE, text: `<a href="${folder}1.mp3">Listen</a>` };
  feed.entries = [episode];
  await room.run(id);
  await room.ctx.db.query('update sources set url = $1, added_url = $1, sealed = null', [`${folder}feed`]);
  await migrateAgain(room.ctx);
  expect(await room.run(id)).toMatchObject({ stored: 0, updated: 1 });
  expect(await room.articles()).toMatchObject([{ html: expect.stringContaining(`${folder}1.mp3`) }]);
});
