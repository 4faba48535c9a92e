import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { harvest } from '../../../src/sources/adapters/scholarly/harvest.js';
import { SERVICES, startService } from './services.js';
import { createSource } from './visit.js';

const USUAL_PATHS = {
  crossref: '/works',
  wiley: '/works',
  sru: '/action/sru',
  sciencedirect: '/content/search/sciencedirect',
  citeseerx: '/api',
  arxiv: '/api/query',
  openalex: '/works',
  pubmed: '/entrez/eutils',
  'oai-pmh': '/oai',
};
const numbersOf = (items) => items.map((item) => Number(item.title.replace('Paper ', '')));
const down = (from, to) => Array.from({ length: from - to + 1 }, (_, index) => from - index);
const busy = { status: 503, headers: { 'retry-after': '0' } };

async function start(name, count, settings = {}, path = '') {
  const service = await startService(name, count);
  const config = { query: 'paper', apiKey: 'key', ...settings };
  return { service, source: createSource(name === 'sru' ? 'wiley' : name, service.url + path, config) };
}

describe.each(Object.keys(SERVICES))('%s', (name) => {
  test('it pages in order up to maxItems exactly', async () => {
    const { source } = await start(name, 230, { maxItems: 205 });
    expect(numbersOf(await source.run())).toEqual(down(230, 26));
  });

  test('no results is no error', async () => {
    expect(await (await start(name, 0)).source.run()).toEqual([]);
  });

  test('the base may end in a slash or in the usual path', async () => {
    for (const path of ['/', USUAL_PATHS[name], `${USUAL_PATHS[name]}/`]) {
      expect(await (await start(name, 2, {}, path)).source.run()).toHaveLength(2);
    }
  });

  test('every new work comes exactly once, however runs and arrivals fall', async () => {
    const arrivals = fc.array(fc.integer({ min: 0, max: 50 }), { minLength: 2, maxLength: 3 });
    const property = fc.asyncProperty(arrivals, fc.integer({ min: 7, max: 35 }), async (counts, maxItems) => {
      const { service, source } = await start(name, 3, { maxItems });
      const gathered = await source.run();
      for (const count of counts) {
        service.publish(count);
        gathered.push(...(await source.run()));
      }
      for (let items = await source.run(); items.length > 0; items = await source.run()) {
        expect(items.length).toBeLessThanOrEqual(maxItems);
        gathered.push(...items);
      }
      const total = counts.reduce((sum, count) => sum + count, 3);
      expect(numbersOf(gathered).sort((a, b) => b - a)).toEqual(down(total, 1));
    });
    await fc.assert(property, { seed: 1, numRuns: 3 });
  });

  test.skipIf(name === 'oai-pmh')('later runs leave the back catalogue alone', async () => {
    const { service, source } = await start(name, 30, { maxItems: 10 });
    await source.run();
    service.publish(2);
    expect(numbersOf(await source.run())).toEqual([32, 31]);
  });

  test('a passing failure is retried, and a lasting one is named and loses nothing', async () => {
    const { service, source } = await start(name, 1);
    service.interfere = () => (service.requests.length < 3 ? { ...busy, status: 429 } : undefined);
    expect(await source.run()).toHaveLength(1);
    service.publish(2);
    service.interfere = () => busy;
    await expect(source.run()).rejects.toMatchObject({ fault: 'UNAVAILABLE' });
    service.interfere = () => undefined;
    expect(numbersOf(await source.run())).toEqual([3, 2]);
  });

  test('a long Retry-After ends the run at once and says when to come back', async () => {
    const { service, source } = await start(name, 1);
    service.interfere = () => ({ status: 429, headers: { 'retry-after': '3600' } });
    const { fault, retryAt } = await source.run().catch((error) => error);
    expect(fault).toBe(name === 'openalex' ? 'QUOTA_SPENT' : 'RATE_LIMITED');
    expect(retryAt - Date.now()).toBeGreaterThan(3_000_000);
    expect(service.requests).toHaveLength(1);
  });

  test.each([200, 403, 503])('a bot wall with status %i is named', async (status) => {
    const { service, source } = await start(name, 1);
    service.interfere = () => ({ status, body: '<!DOCTYPE html><title>Just a moment...</title>' });
    await expect(source.run()).rejects.toMatchObject({ fault: 'BLOCKED' });
  });
});

test.each([
  ['pubmed', 400, { error: 'API key invalid', 'api-key': 'key' }],
  ['openalex', 401, { error: 'Invalid or missing API key' }],
  ['sciencedirect', 503, '<error-response><error-code>APIKEY_INVALID</error-code></error-response>'],
])('%s names a bad key and does not try it again', async (name, status, body) => {
  const { service, source } = await start(name, 1);
  service.interfere = () => ({ status, body });
  await expect(source.run()).rejects.toThrow(/refused the API key\.$/);
  expect(service.requests).toHaveLength(1);
});

test("a key for Wiley is not shown to Crossref, and Crossref's stated rate is obeyed", async () => {
  const { service, source } = await start('wiley', 1);
  const headers = { 'x-rate-limit-limit': '1', 'x-rate-limit-interval': '2s', 'retry-after': '0' };
  service.interfere = () => (service.requests.length === 1 ? { status: 429, headers } : undefined);
  await source.run();
  expect(source.gaps).toEqual([1100, 2200]);
  expect(JSON.stringify(service.requests)).not.toContain('key');
});

test('arXiv is asked for all the words, slowly, and again after a page that is empty too soon', async () => {
  const { service, source } = await start('arxiv', 2, { query: 'silt "river bed" NOT (clay OR sand)' });
  const body = '<feed><o:totalResults>2</o:totalResults><o:startIndex>0</o:startIndex></feed>';
  service.interfere = () => (service.requests.length === 1 ? { ...busy, status: 200, body } : undefined);
  expect((await source.run())[0]).toMatchObject({
    externalId: '2401.10002',
    url: 'https://arxiv.org/abs/2401.10002',
  });
  expect(service.requests[1].query.search_query).toBe(
    'all:silt AND all:"river bed" ANDNOT ( all:clay OR all:sand )',
  );
  expect(Math.min(...source.gaps)).toBeGreaterThanOrEqual(3000);
});

test('a failed ScienceDirect abstract costs only itself, and only it is fetched again', async () => {
  const { service, source } = await start('sciencedirect', 3);
  service.interfere = ({ path }) => (path.endsWith('/S2') ? busy : undefined);
  expect((await source.run()).map((item) => item.text)).toEqual(['On 3.', '', 'On 1.']);
  service.interfere = () => undefined;
  service.requests.length = 0;
  expect(await source.run()).toMatchObject([{ externalId: 'S2', text: 'On 2.' }]);
  expect(service.requests).toHaveLength(2);
  expect(await source.run()).toEqual([]);
});

test('an OAI-PMH harvest goes on from its token, and its query keeps only matching records', async () => {
  const { service, source } = await start('oai-pmh', 100, { maxItems: 70, query: 'PAPER 17' });
  expect(await source.run()).toEqual([]);
  service.requests.length = 0;
  expect(numbersOf(await source.run())).toEqual([17]);
  expect(service.requests[0].query.resumptionToken).toMatch(/^60/);
});

async function walk(memory, works, listing = {}) {
  const visit = {
    url: 'http://127.0.0.1/',
    memory,
    config: { maxItems: 3 },
    startedAt: new Date('2030-06-01'),
  };
  const items = works.map(([title, year]) => ({ title, publishedAt: new Date(`${year}`) }));
  const fetchPage = async ({ offset, size }) => ({
    document: {},
    items: items.slice(offset, offset + size),
    total: items.length,
  });
  const batches = [];
  for await (const batch of harvest(visit, { pageSize: 2, depth: 100, fetchPage, ...listing })) {
    batches.push(batch);
  }
  return {
    titles: batches.flatMap((batch) => batch.works.map((work) => work.title)).join(''),
    failed: batches.flatMap((batch) => batch.parsed?.failed ?? []),
  };
}

test('with no date filter, a new work listed below the first run is still gathered', async () => {
  const memory = {};
  const top = [
    ['a', 2030],
    ['b', 2030],
    ['c', 2030],
  ];
  expect(await walk(memory, [...top, ['z', 2001]])).toEqual({ titles: 'abc', failed: [] });
  expect((await walk(memory, [...top, ['n', 2030], ['z', 2001]])).titles).toBe('n');
});

test('a run says so when new results lie past the depth of the service', async () => {
  const works = [...'abc'].map((title) => [title, 2030]);
  const run = (depth) => walk({ since: '2030-05-01' }, works, { depth, overlapDays: 1 });
  expect((await run(2)).failed).toMatchObject([{ reason: expect.stringContaining('first 2 results') }]);
  expect(await run(3)).toEqual({ titles: 'abc', failed: [] });
});
