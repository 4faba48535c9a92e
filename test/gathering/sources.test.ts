import { expect, test } from 'vitest';
import { countStatements } from '../support/app.js';
import { startProxy } from '../support/proxy.js';
import { ADD_SOURCE, rss, serveFeed, startNewsroom, STORY, UPDATE_SOURCE } from './newsroom.js';

const ADD_PROXY = 'mutation ($input: AddProxyInput!) { addProxy(input: $input) { id hasPassword } }';

test('adding a source fetches nothing; its first run asks once and names it', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([{ title: 'One' }]);
  const named = await room.addFeed([], { name: 'Desk feed' });
  expect(feed.requests).toHaveLength(0);
  await Promise.all([feed.gather(), named.gather()]);
  expect(feed.requests).toHaveLength(1);
  expect(await room.articles()).toMatchObject([{ source: { id: feed.id, name: 'Sample Times' } }]);
  expect(await room.show(named.id, 'name')).toEqual({ name: 'Desk feed' });
});

test('bad input is refused with its cause, and a twin is a conflict', async () => {
  const room = await startNewsroom();
  const { url } = await room.addFeed();
  const search = { adapter: 'sciencedirect', url, config: { query: 'soil', apiKey: 'key-one' } };
  await room.add(search);
  await room.add({ ...search, config: { query: 'soil', apiKey: 'key-two' } });
  for (const [input, code, message] of [
    [{ adapter: 'rss', url }, 'CONFLICT', /already has/],
    [{ ...search, config: { ...search.config, sort: 'date' } }, 'CONFLICT', /already has/],
    [{ adapter: 'telex', url }, 'BAD_USER_INPUT', /rss, .*sciencedirect/],
    [{ adapter: 'rss' }, 'BAD_USER_INPUT', /needs an address/],
    [{ adapter: 'rss', url: 'ftp://example.org/feed' }, 'BAD_USER_INPUT', /http or https/],
    [{ adapter: 'rss', url: `${url}2`, schedule: 'often' }, 'BAD_USER_INPUT', /cron/],
    [{ adapter: 'rss', url: `${url}2`, proxyId: 'x' }, 'NOT_FOUND', /proxy/],
    [{ ...search, config: { query: 'soil' } }, 'BAD_USER_INPUT', /config.apiKey/],
  ] as const) {
    expect(await room.admin.refused(ADD_SOURCE, { input })).toEqual({
      code,
      message: expect.stringMatching(message),
    });
  }
  const other = await room.addFeed();
  expect((await room.admin.refused(UPDATE_SOURCE, { id: other.id, input: { url } })).code).toBe('CONFLICT');
  expect((await room.admin.refused('mutation { runSource(id: "x") { id } }')).code).toBe('NOT_FOUND');
});

test('below a moderator, a source is only an id and a name', async () => {
  const room = await startNewsroom();
  const [open, closed] = [
    await room.addFeed([], { public: true, name: 'Open' }),
    await room.addFeed([], { name: 'Closed' }),
  ];
  const query = `{ open: source(id: ${open.id}) { name url runs { id } } closed: source(id: ${closed.id}) { name url } }`;
  const author = await room.signInAs('AUTHOR');
  const moderator = await room.signInAs('MODERATOR');

  expect(await room.visitor.ask(query)).toEqual({
    open: { name: 'Open', url: null, runs: null },
    closed: null,
  });
  expect((await author.ask(query)).closed).toEqual({ name: 'Closed', url: null });
  expect((await moderator.ask(query)).closed.url).toBe(new URL('/***', closed.url).href);
  for (const [client, operation] of [
    [author, '{ sources { totalCount } }'],
    [author, `mutation { runSource(id: ${open.id}) { id } }`],
    [moderator, '{ proxies { id } }'],
    [moderator, `mutation { deleteSource(id: ${open.id}) }`],
    [moderator, `{ previewSource(input: { adapter: "rss", url: "${open.url}" }) { found } }`],
  ] as const) {
    expect((await client.refused(operation)).code).toBe('FORBIDDEN');
  }
});

test('a login or key in the address is sent, but never stored in the clear or inherited by links', async () => {
  const room = await startNewsroom();
  const feed = await serveFeed([{ title: 'One', link: '/one', text: '<a href="#more">More</a>' }]);
  const id = await room.add({
    url: `${feed.url.replace('//', '//desk:hush-pass@')}?page=1&api_key=hush-key`,
  });
  const { url } = await room.show(id, 'url');
  expect(url).toBe(`${feed.url.replace('//', '//***:***@')}?page=1&api_key=hush-key`);
  await room.update(id, { url, rules: { exclude: [{ phrase: 'advert' }] } });

  expect(await room.run(id)).toMatchObject({ stored: 1 });
  expect(feed.requests[0].url).toBe('/feed.xml?page=1&api_key=hush-key');
  expect(feed.requests[0].headers.authorization).toBe(`Basic ${btoa('desk:hush-pass')}`);
  for (const table of ['sources', 'articles', 'source_runs']) {
    expect(JSON.stringify(await room.ctx.db.query(`select * from ${table}`))).not.toContain('hush');
  }
});

test('a secret setting is hidden, and survives a change to the others', async () => {
  const room = await startNewsroom();
  const service = await serveFeed();
  const id = await room.add({
    adapter: 'sciencedirect',
    url: service.url,
    config: { query: 'soil', apiKey: 'hush-key' },
  });
  await room.update(id, { config: { query: 'clay' } });
  await room.run(id);

  expect(await room.show(id, 'config')).toEqual({ config: { query: 'clay' } });
  expect(service.requests[0].headers['x-els-apikey']).toBe('hush-key');
  expect(JSON.stringify(await room.ctx.db.query('select * from sources'))).not.toContain('hush');
  const { adapters } = await room.admin.ask('{ adapters { name configSchema } }');
  expect(adapters).toContainEqual({
    name: 'sciencedirect',
    configSchema: expect.objectContaining({ required: ['query', 'apiKey'] }),
  });
});

test('a proxy receives its password exactly, and a wrong one is named as the cause', async () => {
  const room = await startNewsroom();
  const login = { username: 'desk', password: 'p@ss:w%20rd=;x' };
  const { host, port, requests } = await startProxy(login);
  const input = { name: 'Office', host, port, ...login, password: 'wrong-one' };
  const { addProxy: proxy } = await room.admin.ask(ADD_PROXY, { input });
  const feed = await room.addFeed([{ title: 'One' }], { proxyId: proxy.id });
  expect((await feed.gather()).error).toMatch(/proxy refused the credentials/);

  await room.admin.ask(
    `mutation { updateProxy(id: ${proxy.id}, input: { password: "${login.password}" }) { id } }`,
  );
  expect(await feed.gather()).toMatchObject({ status: 'SUCCEEDED', stored: 1 });
  expect(requests.at(-1)?.login).toBe(`desk:${login.password}`);
  expect(JSON.stringify(await room.ctx.db.query('select * from proxies'))).not.toContain('p@ss');

  const remove = `mutation { deleteProxy(id: ${proxy.id}) }`;
  expect((await room.admin.refused(remove)).code).toBe('CONFLICT');
  await room.update(feed.id, { proxyId: null });
  await room.admin.ask(remove);
  expect(await room.admin.ask('{ proxies { id } }')).toEqual({ proxies: [] });
  expect((await room.admin.refused(ADD_PROXY, { input: { ...input, host: 'http://proxy' } })).code).toBe(
    'BAD_USER_INPUT',
  );
});

test('a preview finds the feed of a site, applies the rules and stores nothing', async () => {
  const room = await startNewsroom();
  const site = await serveFeed();
  site.answer = (request, response) =>
    request.url === '/news.rss'
      ? response.end(rss([{ title: 'Ferry news' }, { title: 'An advert' }]))
      : response
          .setHeader('content-type', 'text/html')
          .end('<!doctype html><link rel="alternate" type="application/rss+xml" href="/news.rss">');
  const { previewSource } = await room.admin.ask(
    'query ($input: AddSourceInput!) { previewSource(input: $input) { title url error items { title rejection } } }',
    { input: { adapter: 'rss', url: site.url, rules: { exclude: [{ phrase: 'advert' }] } } },
  );
  expect(previewSource).toEqual({
    title: 'Sample Times',
    url: new URL('/news.rss', site.url).href,
    error: null,
    items: [
      { title: 'Ferry news', rejection: null },
      { title: 'An advert', rejection: expect.stringContaining('advert') },
    ],
  });
  expect(await room.admin.ask('{ sources { totalCount } articles { totalCount } }')).toEqual({
    sources: { totalCount: 0 },
    articles: { totalCount: 0 },
  });
});

test('rules match whole words in any script, can be previewed, and are applied afresh when changed', async () => {
  const room = await startNewsroom();
  const rules = {
    include: [{ phrase: 'ПОРОМ*' }, { phrase: 'कम' }, { phrase: 'c++' }],
    exclude: [{ field: 'URL', phrase: '/ads/' }],
  };
  const kept = ['Нові пороми', 'बारिश कम हुई', 'On C++ today'];
  const feed = await room.addFeed(
    [
      ...kept.map((title) => ({ title })),
      { title: 'पानी की कमी' },
      { title: 'Пором', link: 'https://example.org/ads/1' },
    ],
    { rules },
  );
  expect(await feed.gather()).toMatchObject({ stored: 3, rejected: 2 });

  const { previewRules } = await room.admin.ask(
    `{ previewRules(sourceId: ${feed.id}, rules: { exclude: [{ phrase: "today" }] }) { article { title } rejection } }`,
  );
  expect(previewRules.map((verdict) => [verdict.article.title, verdict.rejection !== null])).toEqual(
    kept.map((title) => [title, title.includes('today')]),
  );
  await room.update(feed.id, { rules: null });
  expect(await feed.gather()).toMatchObject({ stored: 2, unchanged: 3 });
});

test('statements grow neither with the items of a reply nor with the sources of a list', async () => {
  const room = await startNewsroom();
  const list =
    '{ sources { nodes { health proxy { id } runs { duplicate } } } articles { nodes { source { name url } } } }';
  const counts = [];
  for (const size of [2, 60]) {
    const entries = Array.from({ length: size }, (_, index) => ({
      guid: `${index}`,
      title: `${size} ${index}`,
      text: STORY,
    }));
    const feed = await room.addFeed(entries);
    // Analysis has its own count.
    room.ctx.runPipeline = async () => undefined;
    counts.push([
      await countStatements(() => feed.gather()),
      await countStatements(() => room.admin.ask(list)),
    ]);
  }
  expect(counts[1]).toEqual(counts[0]);
});
