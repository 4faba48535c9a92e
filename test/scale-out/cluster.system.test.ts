import { expect, test, vi } from 'vitest';
import { graphqlClient } from '../support/app.js';
import { gleanerServe, gleanerWorker } from '../support/cli.js';
import { newDatabase, scratchFolder } from '../support/database.js';
import { serve } from '../support/loopback.js';
import { prose } from '../support/newsroom.js';
import { startProxy } from '../support/proxy.js';

const FEEDS = 12;
const ITEMS = 10;
const LOGIN = 'mutation { login(email: "admin@localhost", password: "a long password") { token } }';
const ADD_SOURCE = 'mutation ($input: AddSourceInput!) { addSource(input: $input) { id } }';
const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 250 });

/** Half of each feed's items are in the next feed too. */
function feed(number) {
  const items = Array.from({ length: ITEMS }, (_, index) => {
    const story = (number * ITEMS) / 2 + index;
    return `<item><title>Bulletin ${story}</title><link>https://example.org/${story}</link>
      <description>${prose(`story${story}x`)}</description></item>`;
  });
  return `<rss version="2.0"><channel><title>Feed ${number}</title>${items.join('')}</channel></rss>`;
}

/** The cron expression of one second, which comes round again only in a day. */
const cronOf = (time) => `${time.getUTCSeconds()} ${time.getUTCMinutes()} ${time.getUTCHours()} * * *`;

test(
  'two servers and two workers with no shared disk outlive a killed worker',
  { timeout: 300_000 },
  async () => {
    const database = await newDatabase();
    const machine = () => ({
      ...database,
      GLEANER_DATA_DIR: scratchFolder(),
      GLEANER_SECRET_KEY: 'the same key on every machine, 32+',
      GLEANER_ADMIN_PASSWORD: 'a long password',
      GLEANER_ALLOW_HOSTS: '127.0.0.1',
    });
    const [east, west] = await Promise.all([1, 2].map(() => gleanerServe(machine(), ['--api-only'])));
    const { token } = (await graphqlClient(east.origin).ask(LOGIN)).login;
    const admin = graphqlClient(west.origin, token);

    const requests = Array(FEEDS).fill(0);
    let releaseFeeds;
    const released = new Promise((resolve) => (releaseFeeds = resolve));
    const login = { username: 'desk', password: 'sesame' };
    const { host, port } = await startProxy(login);
    const { addProxy } = await admin.ask(
      'mutation ($input: AddProxyInput!) { addProxy(input: $input) { id } }',
      {
        input: { name: 'Gateway', host, port, ...login },
      },
    );
    const sourceIds = [];
    for (let number = 0; number < FEEDS; number++) {
      const url = await serve((_request, response) => {
        requests[number]++;
        void released.then(() => response.end(feed(number)));
      });
      const input = { adapter: 'rss', url, public: true, proxyId: addProxy.id, schedule: '0 0 29 2 *' };
      sourceIds.push((await admin.ask(ADD_SOURCE, { input })).addSource.id);
    }
    const scheduleAllSoon = async () => {
      const schedule = cronOf(new Date(Date.now() + 8000));
      const changes = sourceIds.map(
        (id) => `s${id}: updateSource(id: ${id}, input: { schedule: "${schedule}" }) { id }`,
      );
      await admin.ask(`mutation { ${changes.join(' ')} }`);
    };
    const visitors = [east, west].map(({ origin }) => graphqlClient(origin));
    const counts = () =>
      Promise.all(
        visitors.map((visitor) =>
          visitor.ask('{ articles { totalCount } search(query: "bulletin") { totalCount } }'),
        ),
      );
    const bothSee = (totalCount) => Array(2).fill({ articles: { totalCount }, search: { totalCount } });
    expect(await counts()).toEqual(bothSee(0));
    expect(Math.max(...requests)).toBe(0);

    // The first worker dies with fetches in its hands and nothing stored, so the history must count every article.
    const doomed = await gleanerWorker(machine());
    await scheduleAllSoon();
    await until(() => expect(requests.filter(Boolean).length).toBeGreaterThanOrEqual(8));
    await gleanerWorker(machine());
    await doomed.stop('SIGKILL');
    releaseFeeds();
    const stories = ((FEEDS + 1) * ITEMS) / 2;
    await until(async () => expect(await counts()).toEqual(bothSee(stories)));
    const RUNS = '{ sources { nodes { runs { status stored } } } }';
    const runsOfSources = async () => (await admin.ask(RUNS)).sources.nodes.map(({ runs }) => runs);
    await until(async () => expect((await runsOfSources()).map((runs) => runs.length)).not.toContain(0));
    expect((await runsOfSources()).flat().reduce((sum, run) => sum + run.stored, 0)).toBe(stories);

    // With two workers alive, one tick of a schedule is one fetch.
    await gleanerWorker(machine());
    const before = (await runsOfSources()).flat().length;
    requests.fill(0);
    await scheduleAllSoon();
    await until(async () => expect((await runsOfSources()).flat()).toHaveLength(before + FEEDS));
    expect(requests).toEqual(Array(FEEDS).fill(1));
    expect(await counts()).toEqual(bothSee(stories));
  },
);
