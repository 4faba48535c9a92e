import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { request } from 'undici';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { startApi } from '../../src/app/serve.js';
import { readConfig } from '../../src/platform/config.js';
import { advanceClock, graphqlClient, startTestApp, type Client, type TestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

const TITLES = '{ articles { nodes { title } } }';

async function titles(client: Client) {
  return (await client.ask(TITLES)).articles.nodes.map((node) => node.title).sort();
}

/** Whether a request is ever answered without reading articles. It may take a few: other tests write to the cluster. */
async function isEverKept(app: TestApp, send: () => Promise<unknown>, tries = 200) {
  const spy = vi.spyOn(app.ctx.db, 'prepared');
  onTestFinished(() => spy.mockRestore());
  for (let done = 0; done < tries; done++) {
    spy.mockClear();
    await send();
    if (!spy.mock.calls.some(([sql]) => sql.includes('articles'))) return true;
  }
  return false;
}

async function get(app: TestApp, parameters: Record<string, string>, headers: Record<string, string> = {}) {
  const reply = await request(`${app.origin}/graphql?${new URLSearchParams(parameters)}`, { headers });
  return {
    status: reply.statusCode,
    headers: reply.headers,
    body: Buffer.from(await reply.body.arrayBuffer()),
  };
}

test('a repeated public query is answered from memory, unless the cache is off', async () => {
  const app = await startTestApp();
  expect(await isEverKept(app, () => titles(app.visitor))).toBe(true);
  const search = '{ search(query: "tide") { nodes { title } } }';
  await givenArticles(app, [{ title: 'Tide' }]);
  expect(await isEverKept(app, () => app.visitor.ask(search))).toBe(true);
  const uncached = await startTestApp({ GLEANER_CACHE_MB: '0' });
  expect(await isEverKept(uncached, () => titles(uncached.visitor), 5)).toBe(false);
});

test('no server answers from before a write, while other readers keep it busy', async () => {
  const app = await startTestApp();
  const other = await openApp(readConfig(app.environment));
  onTestFinished(() => other.close());
  const visitor = graphqlClient(await startApi(other));
  const [id] = await givenArticles(app, [{ title: '0' }]);

  let written = 0;
  async function keepReading() {
    while (written < 25) {
      const before = written;
      expect(Number((await titles(visitor))[0])).toBeGreaterThanOrEqual(before);
    }
  }
  async function keepWriting() {
    for (; written < 25; written++) {
      await sleep(10);
      await app.ctx.db.query('update articles set title = $1 where id = $2', [written + 1, id]);
    }
  }
  await Promise.all([keepWriting(), keepReading(), keepReading(), keepReading()]);
  expect(await titles(visitor)).toEqual(['25']);
});

test('a snapshot that was under way when a request came does not vouch for it', async () => {
  const app = await startTestApp();
  await givenArticles(app, [{ title: 'Before' }]);
  await isEverKept(app, () => titles(app.visitor));

  const { db } = app.ctx;
  let arrive = () => {};
  const taken = new Promise<void>((noteTaken) => {
    vi.spyOn(db, 'prepared').mockImplementationOnce(async (sql) => {
      const rows = await db.query(sql);
      noteTaken();
      await new Promise<void>((resolve) => (arrive = resolve));
      return rows;
    });
  });
  const early = titles(app.visitor);
  await taken;
  await db.query(`update articles set title = 'After'`);
  const late = titles(app.visitor);
  await sleep(100);
  arrive();
  await early;
  expect(await late).toEqual(['After']);
});

test('a snapshot that never comes back holds up only the request that asked for it', async () => {
  const app = await startTestApp();
  await givenArticles(app, [{ title: 'News' }]);
  await isEverKept(app, () => titles(app.visitor));

  let breakConnection = () => {};
  const sent = new Promise<void>((noteSent) => {
    vi.spyOn(app.ctx.db, 'prepared').mockImplementationOnce(() => {
      noteSent();
      return new Promise((_, reject) => (breakConnection = () => reject(new Error('Connection terminated'))));
    });
  });
  const stuck = app.visitor.refused(TITLES);
  await sent;
  expect(await titles(app.visitor)).toEqual(['News']);
  breakConnection();
  await stuck;
  expect(await titles(app.visitor)).toEqual(['News']);
});

test.runIf(process.env.TEST_DATABASE_URL)(
  'a slow transaction that commits after a later one is noticed',
  async () => {
    const app = await startTestApp();
    const [slow, quick] = await givenArticles(app, [{ title: 'A' }, { title: 'B' }]);
    await app.ctx.transaction(async (tx) => {
      await tx.query(`update articles set title = 'Slow' where id = $1`, [slow]);
      await app.ctx.db.query(`update articles set title = 'Quick' where id = $1`, [quick]);
      await isEverKept(app, async () => expect(await titles(app.visitor)).toEqual(['A', 'Quick']));
    });
    expect(await titles(app.visitor)).toEqual(['Quick', 'Slow']);
  },
);

test('answers never cross callers, and a revoked key or an expired session gets none', async () => {
  const app = await startTestApp();
  await givenArticles(app, [{ title: 'Open' }, { title: 'Private', isPublic: false }]);
  const [admin, reader] = [await app.signInAs('ADMIN'), await app.signInAs('READER')];
  const { createApiKey } = await admin.ask(
    'mutation { createApiKey(name: "Site") { secret apiKey { id } } }',
  );
  const site = graphqlClient(app.origin, createApiKey.secret);
  for (let run = 0; run < 3; run++) {
    expect(await titles(admin)).toEqual(['Open', 'Private']);
    for (const client of [app.visitor, reader, site]) expect(await titles(client)).toEqual(['Open']);
    expect((await graphqlClient(app.origin, 'forged').refused(TITLES)).code).toBe('UNAUTHENTICATED');
  }
  expect(await isEverKept(app, () => titles(site))).toBe(true);
  await admin.ask(`mutation { revokeApiKey(id: ${createApiKey.apiKey.id}) }`);
  expect((await site.refused(TITLES)).code).toBe('UNAUTHENTICATED');

  for (let run = 0; run < 3; run++) await titles(reader);
  advanceClock(8 * 24 * 3_600_000);
  expect((await reader.refused(TITLES)).code).toBe('UNAUTHENTICATED');
});

test('an answer that depends on the time is not kept', async () => {
  const app = await startTestApp();
  const author = await app.signInAs('AUTHOR');
  const { createArticle } = await author.ask(
    'mutation { createArticle(input: { title: "Draft", markdown: "Soon." }) { id } }',
  );
  const { createPreviewLink } = await author.ask(
    `mutation { createPreviewLink(articleId: ${createArticle.id}, hours: 1) { url } }`,
  );
  const preview = `{ articlePreview(link: "${createPreviewLink.url}") { title } }`;
  for (let run = 0; run < 3; run++) await app.visitor.ask(preview);
  advanceClock(2 * 3_600_000);
  expect((await app.visitor.refused(preview)).code).toBe('NOT_FOUND');
});

test('a mutation runs each time, even if it writes nothing', async () => {
  const app = await startTestApp();
  const spy = vi.spyOn(app.ctx.db, 'prepared');
  const { headers } = await request(`${app.origin}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query: 'mutation { __typename }' }),
  });
  expect(headers['cache-control']).toBe('no-store');
  spy.mockClear();
  for (let run = 0; run < 3; run++) await app.visitor.ask('mutation { __typename }');
  // Only a kept answer has to be checked.
  expect(spy).not.toHaveBeenCalled();
});

test.each(['64', '0'])(
  'with a cache of %s MB, a GET is answered 304 until its data changes',
  async (size) => {
    const app = await startTestApp({ GLEANER_CACHE_MB: size });
    const { headers } = await get(app, { query: TITLES });
    expect(headers['cache-control']).toBe('public, no-cache');
    expect(String(headers.vary)).toMatch(/Authorization, Accept, ?Accept-Encoding/);
    const conditional = { 'if-none-match': `"other", ${headers.etag}` };

    await app.signInAs('READER');
    const unchanged = await get(app, { query: TITLES }, conditional);
    expect(unchanged).toMatchObject({ status: 304, headers: { etag: headers.etag }, body: Buffer.alloc(0) });
    await givenArticles(app, [{ title: 'News' }]);
    expect(String((await get(app, { query: TITLES }, conditional)).body)).toContain('News');
  },
);

test('a HEAD gets the headers of the GET, and runs no mutation', async () => {
  const app = await startTestApp({ GLEANER_CDN_SECONDS: '30' });
  const head = (query: string, headers = {}) =>
    request(`${app.origin}/graphql?${new URLSearchParams({ query })}`, { method: 'HEAD', headers });
  const { etag, vary, 'cache-control': cacheControl } = (await get(app, { query: TITLES })).headers;
  expect(await head(TITLES)).toMatchObject({
    statusCode: 200,
    headers: { etag, vary, 'cache-control': cacheControl },
  });
  expect((await head(TITLES, { 'if-none-match': etag })).statusCode).toBe(304);
  expect((await head('mutation { logout }')).statusCode).toBe(405);
});

test("a CDN may hold only a visitor's faultless answers", async () => {
  const app = await startTestApp({ GLEANER_CDN_SECONDS: '30' });
  const authorization = `Bearer ${(await app.signInAs('READER')).token}`;
  const replies = [
    await get(app, { query: TITLES }),
    await get(app, { query: TITLES }, { authorization }),
    await get(app, { query: '{ articles(first: 9999) { totalCount } }' }),
    await get(app, { query: 'mutation { logout }' }, { authorization }),
  ];
  expect(replies.map(({ status, headers }) => [status, headers['cache-control'], 'etag' in headers])).toEqual(
    [
      [200, 'public, max-age=0, s-maxage=30', true],
      [200, 'private, no-cache', true],
      [200, 'no-store', false],
      [405, 'no-store', false],
    ],
  );
});

test('a persisted query is asked for by its hash, once it has been sent in full', async () => {
  const app = await startTestApp();
  await givenArticles(app, [{ title: 'News' }]);
  const sha256Hash = createHash('sha256').update(TITLES).digest('hex');
  const extensions = JSON.stringify({ persistedQuery: { version: 1, sha256Hash } });

  // Sent without its hash, a query may hold a secret, which a hash must not confirm.
  await get(app, { query: TITLES });
  const unknown = await get(app, { extensions });
  expect(JSON.parse(String(unknown.body)).errors[0].extensions.code).toBe('PERSISTED_QUERY_NOT_FOUND');
  expect(unknown.headers['cache-control']).toBe('no-store');
  const mismatched = await get(app, { extensions, query: '{ __typename }' });
  expect(JSON.parse(String(mismatched.body)).errors[0].extensions.code).toBe('BAD_USER_INPUT');
  await get(app, { extensions, query: TITLES });
  const known = await get(app, { extensions });
  expect(JSON.parse(String(known.body)).data.articles.nodes).toEqual([{ title: 'News' }]);
  expect(known.headers.etag).toBeDefined();
});

test('each client gets an encoding that it accepts', async () => {
  const app = await startTestApp();
  await givenArticles(app, [{ text: 'Ранкові новини з міста. '.repeat(100) }]);
  const query = '{ articles { nodes { text } } }';
  const plain = await get(app, { query });
  const cases = [
    ['gzip, br', 'br', brotliDecompressSync],
    ['gzip, br;q=0', 'gzip', gunzipSync],
    ['zstd', undefined, (bytes: Buffer) => bytes],
  ] as const;
  for (const [accepted, chosen, decode] of [...cases, ...cases]) {
    const { headers, body } = await get(app, { query }, { 'accept-encoding': accepted });
    expect(headers['content-encoding']).toBe(chosen);
    expect(String(decode(body))).toBe(String(plain.body));
  }
});
