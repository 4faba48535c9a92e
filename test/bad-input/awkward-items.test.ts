import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';
import { serve } from '../support/loopback.js';
import { prose } from '../support/newsroom.js';

const noise = (length) =>
  Array.from({ length }, (_, index) => (index ** 3 % 9973).toString(36))
    .join('')
    .slice(0, length);
const TEXTS = ['a\0b', 'a\ud800b', 'word '.repeat(200_000), noise(1_000_000)];
const LINKS = ['a\0b', 'a\ud800b', noise(10_000)].map((path) => `https://example.org/${path}`);
const DATES = [
  '0000-01-01T00:00:00Z',
  '0001-01-01T00:00:00+14:00',
  '9999-12-31T23:59:59-12:00',
  '+099999-01-01',
  '1 Jan 99999',
];
const CHANGES = [
  ...['title', 'text', 'byline', 'externalId', 'language'].flatMap((field) =>
    TEXTS.map((text) => ({ [field]: text })),
  ),
  ...TEXTS.map((text) => ({ categories: [text] })),
  ...LINKS.map((url) => ({ url })),
  ...DATES.map((publishedAt) => ({ publishedAt })),
];
/** Plain rows, each with one awkward value, between two that have none. */
const ROWS = [{ title: 'First' }, ...CHANGES, { title: 'Last' }].map((change, index) => ({
  externalId: `row${index}`,
  title: `Report ${index}`,
  text: prose(`row${index}x`),
  url: `https://example.org/${index}`,
  ...change,
}));

/** Everything that reads the stored rows again must work too. */
async function expectUsable(app, admin, stored) {
  await app.drainJobs();
  const { articles } = await admin.ask(`{ articles(first: 100) {
    nodes { id title url byline publishedAt summary keywords { text } categories { name } } } }`);
  expect(articles.nodes.map(({ title }) => title)).toEqual(expect.arrayContaining(['First', 'Last']));
  expect((await admin.ask('{ search(query: "report") { totalCount } }')).search.totalCount).toBeGreaterThan(
    20,
  );
  await admin.ask(
    'mutation ($input: CreateDigestInput!) { createDigest(input: $input) { entries { annotation } } }',
    {
      input: { title: 'All', articleIds: articles.nodes.map(({ id }) => id) },
    },
  );
  const download = await fetch(`${app.origin}/export`, {
    headers: { authorization: `Bearer ${admin.token}` },
  });
  expect((await download.text()).trim().split('\n')).toHaveLength(stored);
}

test('a feed with awkward values is stored whole', async () => {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  const items = ROWS.map((row) => ({
    id: row.externalId,
    title: row.title,
    url: row.url,
    content_text: row.text,
    date_published: row.publishedAt,
    authors: [{ name: row.byline }],
    tags: row.categories,
    language: row.language,
  }));
  const url = await serve((_request, response) =>
    response.end(JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', title: TEXTS[3], items })),
  );
  const { addSource } = await admin.ask(
    `mutation { addSource(input: { adapter: "rss", url: "${url}" }) { id } }`,
  );
  const { runSource } = await admin.ask(
    `mutation { runSource(id: ${addSource.id}) { status error stored } }`,
  );
  expect(runSource).toEqual({ status: 'SUCCEEDED', error: null, stored: ROWS.length });
  await expectUsable(app, admin, ROWS.length);
}, 180_000);

test('an import with awkward values stores each row or says why not', async () => {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  const upload = await fetch(`${app.origin}/import`, {
    method: 'POST',
    headers: { authorization: `Bearer ${admin.token}` },
    body: ROWS.map((row) => JSON.stringify(row)).join('\n'),
  });
  const { taskId } = await upload.json();
  await app.drainJobs();
  const { task } = await admin.ask(`{ task(id: ${taskId}) { error result } }`);
  expect(task.error).toBeNull();
  const { stored, problems } = task.result;
  expect(stored + problems.length).toBe(ROWS.length);
  for (const { problem } of problems) expect(problem).toMatch(/date|categor/i);
  await expectUsable(app, admin, stored);
}, 180_000);
