import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../../src/platform/index.js';
import { rss } from '../gathering/newsroom.js';
import { graphqlClient } from '../support/app.js';
import { gleaner, gleanerServe } from '../support/cli.js';
import { newDatabase } from '../support/database.js';
import { png } from '../support/images.js';
import { serve } from '../support/loopback.js';
import { databaseAsReleased, RELEASED_NEWSROOM, succeed } from './support.js';

vi.setConfig({ testTimeout: 180_000 });

const FOLDER = packagePath('test/operations/samples');
const ADVICE =
  'A kept backup no longer opens, most likely because a migration was rewritten in place. ' +
  'Put the migration back and add a new one';

test.for(readdirSync(FOLDER).filter((name) => /^demo-.*\.backup$/.test(name)))(
  '%s opens in this release',
  async (name) => {
    const environment = await newDatabase();
    const { status, stderr } = await gleaner(['restore', `${FOLDER}/${name}`], environment);
    expect({ status, stderr }, ADVICE).toEqual({ status: 0, stderr: '' });
    const server = await gleanerServe(environment, ['--api-only']);

    const { login } = await graphqlClient(server.origin).ask(
      'mutation { login(email: "admin@example.org", password: "the demo fixture") { token } }',
    );
    const admin = graphqlClient(server.origin, login.token);
    const { articles, users, digests } = await admin.ask(`{
    articles { nodes { id title language categories { name } } }
    users { totalCount }
    digests { totalCount }
  }`);
    expect(articles.nodes.length, ADVICE).toBeGreaterThan(10);
    expect(new Set(articles.nodes.map((node) => node.language))).toEqual(new Set(['en', 'uk', 'hi']));
    expect(users.totalCount).toBe(5);
    expect(digests.totalCount).toBeGreaterThan(0);

    // The stored index must still be understood.
    for (const { id, title, categories } of articles.nodes) {
      const { search } = await admin.ask(
        'query ($title: String!) { search(query: $title) { nodes { id } } }',
        { title },
      );
      expect(search.nodes, ADVICE).toContainEqual({ id });
      expect(categories).not.toEqual([]);
    }
  },
);

/** `answer` is what 0.1.0 itself answered to the admin's `query`. */
const RECORDED = JSON.parse(readFileSync(RELEASED_NEWSROOM.replace(/backup$/, 'json'), 'utf8'));

async function expectWholeNewsroom(environment: Record<string, string>) {
  const { origin } = await gleanerServe({ ...environment, GLEANER_ALLOW_HOSTS: '127.0.0.1' }, ['--api-only']);
  async function signIn(name: string) {
    const { login } = await graphqlClient(origin).ask(
      `mutation { login(email: "${name}@example.org", password: "the newsroom sample") { token } }`,
    );
    return graphqlClient(origin, login.token);
  }
  const [admin, reader] = [await signIn('admin'), await signIn('reader')];
  expect(await admin.ask(RECORDED.query)).toEqual(RECORDED.answer);
  expect(
    (await graphqlClient(origin, RECORDED.apiKey).ask('{ orders { totalCount } }')).orders.totalCount,
  ).toBe(4);

  // A price means what its seller was shown, however it is stored.
  const prices = (nodes) =>
    nodes.flatMap(({ price }) => price?.formatted.replace(/\s/, ' ').replace(/\.00$/, '') ?? []);
  const own = await reader.ask(`{
    articles { nodes { title text isLocked price { formatted } media { url } } }
    myOrders { nodes { price { formatted } } }
    mySubscriptions { name frequency weekday hour timeZone }
    periodicals { nodes { isLocked epubUrl } }
    search(query: "lighthouse") { nodes { title } }
  }`);
  expect(prices(own.articles.nodes)).toEqual(['¥500', 'HUF 200', '€2.50']);
  expect(prices(own.myOrders.nodes)).toEqual(['€9', '¥500', 'HUF 200', '€2.50']);
  expect(own.articles.nodes).toHaveLength(7);
  expect(own.articles.nodes.filter(({ price }) => price)).toMatchObject([
    { isLocked: true, text: 'A story for buyers.' },
    { isLocked: true, text: 'A story for buyers.' },
    { isLocked: false, text: expect.stringContaining('bronze bell') },
  ]);
  expect(own.mySubscriptions).toEqual([
    { name: 'Coast news', frequency: 'WEEKLY', weekday: 2, hour: 7, timeZone: 'Europe/Budapest' },
  ]);
  expect(own.search.nodes).toEqual([{ title: 'Lighthouse gets a new lens' }]);
  const [photo] = own.articles.nodes.flatMap(({ media }) => media);
  expect(Buffer.from(await (await fetch(photo.url)).arrayBuffer())).toEqual(png(40));
  const [issue] = own.periodicals.nodes;
  expect([issue.isLocked, (await fetch(issue.epubUrl)).status]).toEqual([false, 200]);

  // The sources' own server is gone, so their proxy answers for it, and sees their secrets.
  const requests: string[] = [];
  const decoded = (header = '') => Buffer.from(header.replace('Basic ', ''), 'base64').toString();
  const proxy = await serve(({ url = '', headers }, response) => {
    const logins = [headers['proxy-authorization'], headers.authorization].map(decoded);
    requests.push([url.replace(/^http:..[^/]+/, ''), ...logins].join('|'));
    response.end(rss([{ title: `News ${requests.length}`, text: `Bulletin ${requests.length}.` }]));
  });
  await admin.ask(`mutation { updateProxy(id: 1, input: { port: ${new URL(proxy).port} }) { id } }`);
  for (const id of [2, 3]) {
    await admin.ask(`mutation { updateSource(id: ${id}, input: { proxyId: 1 }) { id } }`);
    const { runSource } = await admin.ask(`mutation { runSource(id: ${id}) { error stored } }`);
    expect(runSource).toEqual({ error: null, stored: 1 });
  }
  expect(requests).toEqual([
    '/members/feed?token=barley-4711&lang=en|desk:proxy sesame|desk:feed sesame',
    '/feed/Zk3_a9Qw7LmX2-pR8sT4uV6yB1cD.rss|desk:proxy sesame|',
  ]);
  const { stdout } = await succeed(['doctor'], environment);
  for (const subject of ['tables', 'credentials', 'secret key']) {
    expect(stdout).toMatch(RegExp(`^ok +${subject}`, 'm'));
  }
}

test('a newsroom that 0.1.0 backed up is restored whole', async () => {
  const environment = await newDatabase();
  expect((await succeed(['restore', RELEASED_NEWSROOM], environment)).stderr).toBe('');
  await expectWholeNewsroom(environment);
});

test('a newsroom that 0.1.0 left in its database is upgraded whole', async () => {
  await expectWholeNewsroom((await databaseAsReleased(RELEASED_NEWSROOM)).environment);
});

const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));

test.runIf(readdirSync(FOLDER).includes(`demo-${version}.backup`))(
  "a release's sample is never made again",
  () => {
    expect(spawnSync(packagePath('scripts/make-backup-fixture.sh'), { encoding: 'utf8' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('never replaced'),
    });
  },
);
