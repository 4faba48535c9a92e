import { copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { checkAdapter, requireSuccess, z } from '../../src/index.js';
import { packagePath } from '../../src/platform/package-path.js';
import { graphqlClient } from '../support/app.js';
import { gleaner, gleanerServe } from '../support/cli.js';
import { emptyDatabase } from '../support/database.js';
import { serve } from '../support/loopback.js';
import { ADD_SOURCE } from './newsroom.js';

const POSTS = JSON.stringify([
  { id: 1, link: '/one', title: { rendered: 'Fish &amp; chips' }, date_gmt: '2024-03-05T10:00:00' },
]);
const LOOPBACK = { GLEANER_ALLOW_HOSTS: '127.0.0.1' };

/** A folder outside the checkout, with the example and these files. */
function folderWith(files: Record<string, string>) {
  const folder = mkdtempSync(join(inject('scratchDir'), 'plugins-'));
  copyFileSync(packagePath('examples/wordpress-adapter.mjs'), join(folder, 'wordpress.mjs'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const plugin = (name: string, read = '', parse = '({ items: [{ title: "Sample" }] })') => `
  export const ${name} = { name: '${name}', description: 'Sample', configSchema: z.object({}),
    source: { async *read(visit) { const reply = { url: visit.url, bytes: new Uint8Array() }; ${read} } },
    parser: { parse: () => ${parse} } };`;
const IMPORTS = "import { z } from 'gleaner-cms';";

test('the example passes check-adapter and reads for inspect, and a faulty plug-in fails the check', async () => {
  const folder = folderWith({ 'posts.json': POSTS, 'idle.mjs': IMPORTS + plugin('idle') });
  const url = await serve((_, response) => response.end(POSTS));
  const sound = await gleaner(['check-adapter', 'wordpress.mjs', '--url', url], LOOPBACK, folder);
  expect(sound).toMatchObject({ status: 0, stdout: expect.stringContaining('ok     wordpress fails when') });
  const faulty = await gleaner(['check-adapter', 'idle.mjs', '--url', url], LOOPBACK, folder);
  expect(faulty).toMatchObject({ status: 1, stdout: expect.stringContaining('yielded no document') });
  const { stdout } = await gleaner(
    ['inspect', 'posts.json', '--adapter', 'wordpress'],
    { GLEANER_PLUGINS: './wordpress.mjs' },
    folder,
  );
  expect(JSON.parse(stdout).items).toMatchObject([
    { title: 'Fish & chips', publishedAt: '2024-03-05T10:00:00.000Z' },
  ]);
});

test('a package is found from the working directory, and a wrong entry stops the command with its cause', async () => {
  const folder = folderWith({
    'node_modules/sample-plugin/package.json':
      '{"name":"sample-plugin","type":"module","exports":{"import":"./a.js"}}',
    'node_modules/sample-plugin/a.js': IMPORTS + plugin('packaged'),
    'clash.mjs': IMPORTS + plugin('rss'),
    'empty.mjs': 'export const one = 1;',
    'partial.cjs': 'module.exports = { name: "partial", source: {} };',
  });
  const inspect = (GLEANER_PLUGINS: string) =>
    gleaner(['inspect', 'empty.mjs', '--adapter', 'packaged'], { GLEANER_PLUGINS }, folder);
  expect((await inspect('sample-plugin, ./node_modules/sample-plugin')).stdout).toContain('Sample');
  for (const [entry, cause] of [
    ['absent', 'no such file or installed package'],
    ['clash.mjs', '"rss" is taken by a built-in adapter'],
    ['empty.mjs', 'exports no adapter'],
    ['partial.cjs', 'source.read: must be a function'],
  ]) {
    expect(await inspect(entry)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(`cannot load ${entry}: .*${cause}`),
    });
  }
});

test('a plug-in that throws, hangs, spins or gives rubbish fails its own run only', async () => {
  const faulty = {
    throws: ['throw new Error("Sample fault")'],
    hangs: ['await new Promise(() => setInterval(() => {}, 1000))'],
    spins: ['for (;;) yield reply', '({ items: [] })'],
    nothing: ['yield null'],
    rubbish: ['yield reply', '42'],
    strays: [
      'Promise.reject(new Error("Stray")); await new Promise(() => setTimeout(() => { throw new Error("Late"); }))',
    ],
  };
  const folder = folderWith({
    'faulty.mjs':
      IMPORTS +
      Object.entries(faulty)
        .map(([name, parts]) => plugin(name, ...parts))
        .join(''),
  });
  const { origin, stop } = await gleanerServe({
    ...(await emptyDatabase()),
    ...LOOPBACK,
    GLEANER_ADMIN_PASSWORD: 'sample password 1',
    GLEANER_RUN_SECONDS: '3',
    GLEANER_PLUGINS: ['faulty.mjs', 'wordpress.mjs'].map((name) => join(folder, name)).join(),
  });
  const { login } = await graphqlClient(origin).ask(
    'mutation { login(email: "admin@localhost", password: "sample password 1") { token } }',
  );
  const admin = graphqlClient(origin, login.token);
  const url = await serve((_, response) => response.end(POSTS));
  async function run(adapter: string) {
    const { addSource } = await admin.ask(ADD_SOURCE, { input: { adapter, url } });
    return (await admin.ask(`mutation { runSource(id: ${addSource.id}) { status stored } }`)).runSource;
  }
  for (const { status } of await Promise.all(Object.keys(faulty).map(run))) expect(status).toBe('FAILED');
  expect((await run('wordpress')).stored).toBe(1);
  expect((await stop()).status).toBe(0);
});

const fetching = (use: (reply, visit) => unknown, withSignal = true) => ({
  source: {
    async *read(visit) {
      yield use(await visit.connection.connect(visit.url, withSignal ? { signal: visit.signal } : {}), visit);
    },
  },
});
const parsing = (item: (text: string) => object) => ({
  parser: { parse: ({ bytes }) => ({ items: [item(Buffer.from(bytes).toString())] }) },
});

test.each([
  [null, {}],
  ['has the members', { configSchema: z.string() }],
  ['accepts the sample', { configSchema: z.object({ key: z.string() }) }],
  ['reads the sample', fetching(() => new Promise(() => {}))],
  ['fetches through', fetching((reply) => requireSuccess(reply), false)],
  ['gives well-formed', parsing(() => ({ title: 'A', link: '/a' }))],
  ['gives well-formed', parsing(() => ({ title: 'A', publishedAt: '2024' }))],
  ['parses a reply', parsing(() => ({ title: `${Math.random()}` }))],
  [
    'remembers only',
    fetching((reply, { memory }) => Object.assign(memory, { since: new Date() }) && requireSuccess(reply)),
  ],
  ['fails when', fetching((reply) => reply)],
  ['names the cause', parsing((text) => ({ title: JSON.parse(text)[0].link }))],
  ['turns keywords', { search: { configFor: (words) => ({ words }) } }],
])('checkAdapter fails exactly the check that is broken: %s', async (broken, change) => {
  const sound = {
    name: 'sample',
    description: 'Sample',
    configSchema: z.strictObject({}),
    ...fetching((reply) => requireSuccess(reply)),
    ...parsing(() => ({ title: 'A' })),
  };
  const url = await serve((_, response) => response.end(POSTS));
  const report = await checkAdapter(
    { ...sound, ...change },
    { url, allowHosts: ['127.0.0.1'], timeoutMs: 2000 },
  );
  const failed = report.checks.filter((check) => check.faults.length > 0).map((check) => check.name);
  expect([report.passed, failed]).toEqual([!broken, broken ? [expect.stringContaining(broken)] : []]);
});
