import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test } from 'vitest';
import { importContent, importUpload } from '../../src/import-export/index.js';
import { storePublications } from '../../src/intake/index.js';
import { startTestApp } from '../support/app.js';
import { gleaner } from '../support/cli.js';

const IMPORT = `mutation ($input: ImportInput!) {
  importContent(input: $input) { stored updated unchanged rejected problems { line problem } } }`;
const ADDRESS =
  'query ($format: ExportFormat, $filter: ArticleFilter) { exportAddress(format: $format, filter: $filter) }';
const TASK = 'query ($id: ID!) { task(id: $id) { status done total error result } }';

const jsonLines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join('\n');
const rowsIn = (text: string) => text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));

async function startImports() {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  const headers = { authorization: `Bearer ${admin.token}` };
  async function download(format = 'JSON_LINES', filter?: object) {
    const { exportAddress } = await admin.ask(ADDRESS, { format, filter });
    return (await fetch(app.origin + exportAddress, { headers })).text();
  }
  return {
    app,
    admin,
    download,
    exported: async (filter?: object) => rowsIn(await download('JSON_LINES', filter)),
    send: async (content: string) => (await admin.ask(IMPORT, { input: { content } })).importContent,
    upload: async (body: Buffer) =>
      (await fetch(`${app.origin}/import?public`, { method: 'POST', headers, body })).json(),
  };
}

const PAPER = {
  externalId: 'p1',
  title: '=Tides {at} 50% & more',
  text: 'The tide rose, "slowly".',
  url: 'https://example.org/tides_1',
  doi: '10.1000/tide',
  venue: 'Sea Letters',
  publishedAt: '2021-03',
  authors: ['Jo van Sample', 'Rain and Snow Desk'],
  tags: ['tides', 'sea, open'],
  categories: ['Sea, coast'],
};

test('importing twice adds nothing, ids keep rows apart, and a reused id overwrites nothing', async () => {
  const { send, exported } = await startImports();
  const file = jsonLines([
    { externalId: 1, title: 'Ferry', text: 'It sails.' },
    { externalId: 2, title: 'Ferry', text: 'It sails.' },
    { title: 'Editorial', publishedAt: '2019' },
    { url: 'https://example.org/empty' },
  ]);
  expect(await send(file)).toMatchObject({ stored: 3, problems: [{ line: 4 }] });
  expect(await send(file)).toMatchObject({ stored: 0, updated: 0, unchanged: 3 });
  const other = jsonLines([
    { externalId: 1, title: 'Harvest', text: 'Wheat is in.' },
    { title: 'Editorial', publishedAt: '2020' },
  ]);
  expect(await send(other)).toMatchObject({ stored: 2, updated: 0 });
  expect((await exported()).map(({ title }) => title)).toEqual([
    'Ferry',
    'Ferry',
    'Editorial',
    'Harvest',
    'Editorial',
  ]);
});

test("a row's categories are labels unless they were guessed", async () => {
  const { send, exported, admin } = await startImports();
  await send(
    jsonLines([
      { title: 'One', categories: ['Sea', 'sea'] },
      { title: 'Two', categories: ['Land'], categoriesGuessed: true },
    ]),
  );
  expect(await exported()).toMatchObject([
    { categories: ['Sea'], categoriesGuessed: false },
    { categoriesGuessed: true },
  ]);
  const { categories } = await admin.ask('{ categories { id name } }');
  expect(categories).toMatchObject([{ name: 'Sea' }]);
  expect((await exported({ categoryId: categories[0].id }))[0].title).toBe('One');
});

test('every export imports back, here and into another store', async () => {
  const here = await startImports();
  await here.send(jsonLines([PAPER]));
  const [original] = await here.exported();
  expect(original).toMatchObject({
    ...PAPER,
    publishedAt: '2021-03-01T00:00:00.000Z',
    datePrecision: 'MONTH',
  });
  const { title, text, url, doi, venue, publishedAt, datePrecision, authors, tags } = original;
  const files = new Map<string, string>();
  for (const format of ['JSON_LINES', 'CSV', 'BIBTEX', 'RIS', 'CSL_JSON']) {
    const file = await here.download(format);
    expect(await here.send(file), format).toMatchObject({ stored: 0, updated: 0, unchanged: 1 });
    files.set(format, file);
  }
  const there = await startImports();
  for (const [format, file] of files) {
    await there.app.ctx.db.query('delete from sightings');
    await there.send(file);
    const copy = (await there.exported()).at(-1);
    expect(copy, format).toMatchObject({ title, text, url, doi, venue, publishedAt, datePrecision, authors });
    if (format !== 'CSL_JSON') expect(copy.tags, format).toEqual(tags);
    if (['JSON_LINES', 'CSV'].includes(format)) {
      expect(copy).toMatchObject({ externalId: 'p1', categories: PAPER.categories });
    }
  }
  expect(parse(files.get('CSV')!, { columns: true, bom: true })[0].title).toBe(`'${PAPER.title}`);
});

test('OPML folders become categories of the articles, and an admin’s export can be imported again', async () => {
  const { app, admin, send, download, exported } = await startImports();
  const opml = `<opml><body><outline text="Science"><outline text="Sea">
    <outline text="Tides" xmlUrl="https://example.org/feed"/></outline></outline>
    <outline text="Paid" xmlUrl="https://example.org/paid?token=hunter2hunter2"/>
    <outline text="Local" xmlUrl="ftp://example.org/feed"/></body></opml>`;
  expect(await send(opml)).toMatchObject({ stored: 2, problems: [{ line: 4 }] });
  expect(await send(opml)).toMatchObject({ stored: 0, unchanged: 2 });
  const { sources } = await admin.ask('{ sources { nodes { id categories { name } } } }');
  const { id: sourceId, categories } = sources.nodes[1];
  expect(categories).toEqual([{ name: 'Sea' }]);

  await storePublications(app.ctx, [{ title: 'High water' }], { origin: { sourceId } });
  await app.drainJobs();
  expect(await exported()).toMatchObject([{ categoryPaths: [['Science', 'Sea']] }]);
  expect(await send(await download())).toMatchObject({ stored: 0, unchanged: 1 });
  const written = await download('OPML');
  expect(written).toMatch(/"Science".*"Sea".*"Tides".*token=hunter2hunter2/s);
  expect(await send(written)).toMatchObject({ stored: 0, unchanged: 2 });

  await admin.ask(`mutation { setSourceCategories(sourceId: ${sourceId}, categoryIds: []) { id } }`);
  await app.drainJobs();
  expect(await exported()).toMatchObject([{ categories: [] }]);
});

test('an upload is imported by a task that goes on where it was stopped', async () => {
  const { app, admin, upload, exported } = await startImports();
  const titles = Array.from({ length: 450 }, (_, index) => `Notice ${index}`);
  const body = gzipSync(`${jsonLines(titles.map((title) => ({ title })))}\nbroken`);
  const { taskId } = await upload(body);

  const stopping = new AbortController();
  // The stop comes while the first batch is being stored.
  const transaction = (work) => app.ctx.transaction(work).finally(() => stopping.abort());
  await expect(
    importUpload({ ...app.ctx, stopping: stopping.signal, transaction }, { taskId }),
  ).rejects.toThrow();
  expect((await admin.ask(TASK, { id: taskId })).task).toMatchObject({
    status: 'RUNNING',
    result: { rows: 400 },
  });

  await app.drainJobs();
  expect((await admin.ask(TASK, { id: taskId })).task).toMatchObject({
    status: 'DONE',
    done: body.length,
    result: { stored: 450, unchanged: 0, problems: [{ line: 451 }] },
  });
  expect((await exported()).map(({ title }) => title)).toEqual(titles);
  expect(await app.ctx.db.query('select from upload_chunks')).toEqual([]);

  const unreadable = await upload(Buffer.from('just words'));
  await app.drainJobs();
  expect((await admin.ask(TASK, { id: unreadable.taskId })).task).toMatchObject({
    status: 'FAILED',
    error: expect.stringMatching(/header/),
  });
  expect(await (await app.signInAs('AUTHOR')).ask(TASK, { id: taskId })).toEqual({ task: null });
});

test('importing and exporting take a moderator, and OPML an admin', async () => {
  const app = await startTestApp();
  const headers = { authorization: `Bearer ${(await app.signInAs('AUTHOR')).token}` };
  expect((await fetch(`${app.origin}/export`)).status).toBe(401);
  expect((await fetch(`${app.origin}/export`, { headers })).status).toBe(403);
  expect((await fetch(`${app.origin}/import`, { method: 'POST', headers, body: 'title\nA' })).status).toBe(
    403,
  );
  const input = { content: '<opml><body><outline xmlUrl="https://example.org/feed"/></body></opml>' };
  expect(await (await app.signInAs('MODERATOR')).refused(IMPORT, { input })).toMatchObject({
    code: 'FORBIDDEN',
  });
});

test('the commands go on past a missing file, and return with the rows analysed', async () => {
  const { environment } = await startTestApp();
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const feed =
    '<rss><channel><item><title>Ferry</title><description>The ferry sails.</description></item></channel></rss>';
  writeFileSync(join(folder, 'feed.xml'), feed);
  const imported = await gleaner(
    ['import', join(folder, 'none.csv'), join(folder, 'feed.xml'), '--public'],
    environment,
  );
  expect(imported).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('1 stored'),
    stderr: expect.stringContaining('none.csv'),
  });
  expect(rowsIn((await gleaner(['export'], environment)).stdout)).toMatchObject([
    { title: 'Ferry', isPublic: true, summary: 'The ferry sails.', duplicateOf: null },
  ]);
});

async function startPublishing() {
  const exchange = await startImports();
  const publish = async (content: string) =>
    (await exchange.admin.ask(IMPORT, { input: { content, public: true } })).importContent;
  const shown = async () => (await exchange.exported()).map(({ text, isPublic }) => [text, isPublic]);
  return { ...exchange, publish, shown };
}

test('importing again as public publishes the rows, and as private neither hides nor rewrites them', async () => {
  const { send, publish, shown } = await startPublishing();
  const ferry = { externalId: 1, title: 'Ferry', url: 'https://example.org/ferry', text: 'It sails.' };
  const rows = [ferry, { title: 'Harvest', text: 'Wheat.' }];
  await send(jsonLines([...rows, { title: 'Memo', text: 'Staff only.' }]));
  rows[0] = { ...ferry, text: 'It sails daily.' };
  expect(await publish(jsonLines(rows))).toMatchObject({ stored: 0, updated: 2, unchanged: 0 });
  expect(await publish(jsonLines(rows))).toMatchObject({ stored: 0, updated: 0, unchanged: 2 });
  expect(await send(jsonLines(rows))).toMatchObject({ stored: 0, updated: 0, unchanged: 2 });
  await send(jsonLines([{ ...ferry, text: 'It sails daily, at a loss.' }]));
  expect(await shown()).toEqual([
    ['It sails daily.', true],
    ['Wheat.', true],
    ['Staff only.', false],
  ]);
});

test('a public import shows nothing that only a private row or source said', async () => {
  const { app, send, publish, shown } = await startPublishing();
  const [ferry, tides] = ['Ferry', 'Tides'].map((title) => ({ title, url: `https://example.org/${title}` }));
  const origin = { sourceId: null, isPublic: false, service: 'arxiv' };
  await storePublications(app.ctx, [{ ...tides, text: 'Paid.' }], { origin });
  await send(jsonLines([{ ...ferry, text: 'Secret.' }, tides]));
  await publish(jsonLines([ferry, tides]));
  expect(await shown()).toEqual([
    ['Paid.', false],
    ['Secret.', false],
    ['', true],
    ['', true],
  ]);
});

test('importing again analyses the rows that an interrupted import only stored', async () => {
  const { app, send, exported } = await startImports();
  const content = jsonLines([
    { title: 'Ferry returns', text: 'The river ferry sails again after the winter.' },
  ]);
  // The pipeline works on the unsupervised database.
  const unsupervised = { query: () => Promise.reject(new Error('killed')) };
  const db = Object.assign(Object.create(app.ctx.db), { unsupervised });
  await expect(importContent({ ...app.ctx, db }, { content })).rejects.toThrow('killed');
  expect(await exported()).toMatchObject([{ keywords: [] }]);
  expect(await send(content)).toMatchObject({ stored: 0, unchanged: 1 });
  expect((await exported())[0].keywords).not.toEqual([]);
});

test('a row whose category no longer fits is rejected alone', async () => {
  const { app, send } = await startImports();
  await app.ctx.db.query(
    `insert into categories (name, rules) select 'c' || n, '{}' from generate_series(1, 4999) n`,
  );
  const rows = ['Last', 'Too many', 'last', 'c7'].map((name, index) => ({
    title: `Row ${index}`,
    categories: [name],
  }));
  expect(await send(jsonLines(rows))).toMatchObject({
    stored: 3,
    problems: [{ line: 2, problem: expect.stringContaining('5000 categories') }],
  });
});
