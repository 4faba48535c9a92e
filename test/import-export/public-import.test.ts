import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/index.js';
import { RELEASED_NEWSROOM, succeed } from '../operations/support.js';
import { graphqlClient, startTestApp } from '../support/app.js';
import { gleanerServe } from '../support/cli.js';
import { newDatabase, scratchFolder } from '../support/database.js';

const IMPORT = `mutation ($content: String!) {
  importContent(input: { content: $content, public: true }) { stored withheld rejected notices } }`;
const RELEASED_EXPORTS = packagePath('test/import-export/samples');

async function startImporting() {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  return {
    ...app,
    admin,
    publish: async (content: string) => (await admin.ask(IMPORT, { content })).importContent,
    async shown() {
      const { articles } = await app.visitor.ask(
        '{ articles(filter: { includeDuplicates: true }) { nodes { title } } }',
      );
      return articles.nodes.map(({ title }) => title).sort();
    },
  };
}

function wordPressExport(prefix = 'wp') {
  const posts = [
    { title: 'Open post', status: 'publish' },
    { title: 'Open page', status: 'publish', post_type: 'page' },
    { title: 'Open photo', status: 'inherit', post_type: 'attachment', post_parent: 1 },
    ...['draft', 'pending', 'future', 'trash', 'private'].map((status) => ({ title: status, status })),
    { title: 'Locked', status: 'publish', post_password: '0' },
    { title: 'Photo of a draft', status: 'inherit', post_type: 'attachment', post_parent: 4 },
    { title: 'Message from the contact form', status: 'publish', post_type: 'feedback' },
  ];
  const items = posts.map(({ title, ...given }, index) => {
    const fields = Object.entries({ post_id: index + 1, post_type: 'post', post_password: '', ...given }).map(
      ([name, value]) => `<${prefix}:${name}><![CDATA[${value}]]></${prefix}:${name}>`,
    );
    return `<item><title>${title}</title><link>https://example.org/?p=${index}</link>${fields.join('')}</item>`;
  });
  return `<rss xmlns:${prefix}="http://wordpress.org/export/1.2/"><channel>${items.join('\n')}</channel></rss>`;
}

test('a WordPress export shows only what the site showed, by mutation, upload and command', async () => {
  const { publish, shown, admin, origin, environment, drainJobs } = await startImporting();
  const notice =
    'Not made public, and kept for staff only: 5 draft, scheduled or trashed; 1 private; ' +
    '1 protected by a password; 1 not a post or page.';
  expect(await publish(wordPressExport())).toEqual({
    stored: 11,
    withheld: 8,
    rejected: 0,
    notices: [notice],
  });

  const headers = { authorization: `Bearer ${admin.token}` };
  const body = wordPressExport('blog');
  const { taskId } = await (await fetch(`${origin}/import?public`, { method: 'POST', headers, body })).json();
  await drainJobs();
  const { task } = await admin.ask(`{ task(id: ${taskId}) { result } }`);
  expect(task.result).toMatchObject({ withheld: 8, notices: [notice] });

  const path = join(scratchFolder(), 'site.xml');
  writeFileSync(path, body);
  expect((await succeed(['import', '--public', path], environment)).stderr).toContain(notice);
  expect(await shown()).toEqual(['Open page', 'Open photo', 'Open post']);
});

test("other programs' marks of drafts and paid posts are honoured, and other statuses are not taken for them", async () => {
  const { publish, shown } = await startImporting();
  await publish(
    'Title,Post Status,Post Password\nOpen row,publish,\nA,Draft,\nB,publish,sesame\nOpen case,closed,',
  );
  await publish(
    JSON.stringify({
      posts: [
        { title: 'Open letter', status: 'published', visibility: 'public', price: null },
        { title: 'C', status: 'published', visibility: 'paid' },
        { title: 'D', draft: true },
        { title: 'F', published: false, published_at: '2024-06-10' },
        { title: 'G', status: 'published', deleted: true },
        { title: 'H', visibility: 'members-only' },
        { title: 'Open note', published: '2024-06-10', deleted: false },
      ],
    }),
  );
  await publish(`<feed xmlns="http://www.w3.org/2005/Atom" xmlns:app="http://www.w3.org/2007/app">
    <entry><title>E</title><app:control><app:draft>yes</app:draft></app:control></entry>
    <entry><title>Open entry</title></entry></feed>`);
  expect(await shown()).toEqual(['Open case', 'Open entry', 'Open letter', 'Open note', 'Open row']);
});

test("Gleaner's export has prices, slugs, sources and credits, and in no format publishes more than was free", async () => {
  const environment = await newDatabase();
  await succeed(['restore', RELEASED_NEWSROOM], environment);
  const { origin } = await gleanerServe(environment, ['--api-only']);
  const { apiKey } = JSON.parse(readFileSync(RELEASED_NEWSROOM.replace(/backup$/, 'json'), 'utf8'));
  const headers = { authorization: `Bearer ${apiKey}` };
  const download = async (format: string) =>
    (await fetch(`${origin}/export?format=${format}`, { headers })).text();

  const { articles } = await graphqlClient(origin, apiKey).ask(`{ articles { nodes {
    id slug origin version markdown paywallTeaser price { amount currency } source { id name } credits { title url sourceName }
  } } }`);
  const lines = await download('JSON_LINES');
  const rows = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows).toMatchObject(articles.nodes.sort((one, other) => one.id - other.id));
  expect(lines).not.toMatch(/barley-4711|Zk3_|members\/feed/);
  expect(await download('CSV')).toMatch(/on-the-quay.*Harbour log[^]*""currency"": ?""HUF""/);

  for (const format of ['JSON_LINES', 'CSV', 'BIBTEX', 'RIS', 'CSL_JSON']) {
    const { publish, shown } = await startImporting();
    const report = await publish(await download(format));
    expect(report, format).toMatchObject({ stored: 12, withheld: 8 });
    expect(report.notices.at(-1), format).toMatch(/2 private; 3 priced.*3 draft/);
    expect(await shown(), format).toEqual([
      'A morning on the quay',
      'Ferry returns to Saltmere',
      'Lighthouse gets a new lens',
      'Рибалки повернулися з уловом',
    ]);
  }
}, 180_000);

test.for(readdirSync(RELEASED_EXPORTS))(
  '%s cannot tell priced from free, so it publishes nothing',
  async (name) => {
    const { publish, shown } = await startImporting();
    const report = await publish(readFileSync(join(RELEASED_EXPORTS, name), 'utf8'));
    expect(report).toMatchObject({ stored: 12, withheld: 12 });
    expect(report.notices.at(-1)).toContain('export them again');
    expect(await shown()).toEqual([]);
  },
);

test("a private source in Gleaner's OPML stays private", async () => {
  const here = await startImporting();
  for (const [name, isPublic] of Object.entries({ open: true, closed: false })) {
    await here.admin.ask(`mutation {
      addSource(input: { adapter: "rss", name: "${name}", url: "https://example.org/${name}", public: ${isPublic} }) { id } }`);
  }
  const { stdout } = await succeed(['export', '--format', 'opml'], here.environment);
  const there = await startImporting();
  expect(await there.publish(stdout)).toMatchObject({ stored: 2, withheld: 1 });
  const { sources } = await there.admin.ask('{ sources { nodes { name public } } }');
  expect(sources.nodes).toEqual([
    { name: 'closed', public: false },
    { name: 'open', public: true },
  ]);
});
