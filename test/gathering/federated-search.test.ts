import { expect, test } from 'vitest';
import { defineAdapter, z } from '../../src/index.js';
import { gleaner } from '../support/cli.js';
import { serve } from '../support/loopback.js';
import { startNewsroom, STORY } from './newsroom.js';
import { addService, PAPER } from './papers.js';

const SEARCH = `query ($sourceIds: [ID!], $adapters: [String!], $seconds: Float) {
  searchSources(query: "tidal ferry", sourceIds: $sourceIds, adapters: $adapters, timeoutSeconds: $seconds) {
    results { reference title doi text origins { source { id } } } sources { adapter status found error } } }`;
const SAVE = `mutation ($references: [String!]!, $public: Boolean) {
  saveSearchResults(references: $references, public: $public) { id title doi text origins { adapter } } }`;

async function startWithTwoServices() {
  const room = await startNewsroom();
  // No test may fall back on a service's real address.
  room.ctx.adapters.splice(0, Infinity, ...room.ctx.adapters.filter((adapter) => !adapter.defaultUrl));
  const first = await addService(room, [
    { title: 'Apple crops' },
    { title: 'Ferries, ferries, ferries' },
    { ...PAPER, doi: '10.1000/a', publishedAt: '2024' },
  ]);
  const second = await addService(room, [
    { title: 'Tidal drag on river ferries', text: STORY },
    { ...PAPER, text: STORY },
  ]);
  return { room, first, second, sourceIds: [first.id, second.id] };
}

test('results are merged and ranked, and a slow or failing service costs only its own', async () => {
  const { room, first, sourceIds } = await startWithTwoServices();
  const slow = Object.assign(await addService(room, []), { hangs: true });
  const failing = Object.assign(await addService(room, []), { status: 503 });
  const author = await room.signInAs('AUTHOR');
  const { results, sources } = (
    await author.ask(SEARCH, { sourceIds: [...sourceIds, slow.id, failing.id], seconds: 2 })
  ).searchSources;

  expect(results.map((result) => result.title)).toEqual([
    PAPER.title,
    'Tidal drag on river ferries',
    'Ferries, ferries, ferries',
    'Apple crops',
  ]);
  expect(results[0]).toMatchObject({
    doi: '10.1000/a',
    text: STORY,
    origins: sourceIds.map((id) => ({ source: { id } })),
  });
  expect(sources.map(({ status, found }) => `${status} ${found}`)).toEqual([
    'OK 3',
    'OK 2',
    'TIMED_OUT 0',
    'FAILED 0',
  ]);
  expect(sources[3].error).toContain('503');
  expect(first.queries).toEqual(['tidal ferry']);
  expect(await room.articles()).toEqual([]);
  expect((await (await room.signInAs('READER')).refused(SEARCH, { sourceIds })).code).toBe('FORBIDDEN');
});

test('by default it asks the saved searches and each adapter that needs no key', async () => {
  const { room } = await startWithTwoServices();
  const sample = (name: string, settings: object) =>
    defineAdapter({
      name,
      description: name,
      defaultUrl: 'https://never-fetched.invalid/',
      configSchema: z.object({ query: z.string(), ...settings }),
      source: { async *read() {} },
      parser: { parse: () => ({ items: [] }) },
      search: { configFor: (query) => ({ query }) },
    });
  room.ctx.adapters.push(sample('open', {}), sample('keyed', { key: z.string() }));
  const { sources } = (await room.admin.ask(SEARCH)).searchSources;
  expect(sources.map((source) => source.adapter)).toEqual(['json-api', 'json-api', 'open']);
  expect((await room.admin.refused(SEARCH, { adapters: ['keyed'] })).message).toMatch(/needs a key/);
  expect((await room.admin.refused(SEARCH, { adapters: ['rss'] })).message).toMatch(/cannot be searched/);
  expect((await room.admin.refused(SEARCH, { sourceIds: ['abc'] })).code).toBe('NOT_FOUND');
});

test('a result is saved once with its origins, and only by an unaltered reference', async () => {
  const { room, first, sourceIds } = await startWithTwoServices();
  const author = await room.signInAs('AUTHOR');
  const [{ reference }] = (await author.ask(SEARCH, { sourceIds })).searchSources.results;
  const saved = await author.ask(SAVE, { references: [reference] });
  expect(saved.saveSearchResults).toMatchObject([
    {
      title: PAPER.title,
      doi: '10.1000/a',
      text: STORY,
      origins: [{ adapter: 'json-api' }, { adapter: 'json-api' }],
    },
  ]);
  expect(await author.ask(SAVE, { references: [reference] })).toEqual(saved);
  expect(await room.publicArticles()).toEqual([]);
  expect(await room.run(first.id)).toMatchObject({ found: 3, stored: 2 });

  const altered = reference.slice(0, 60) + (reference[60] === 'A' ? 'B' : 'A') + reference.slice(61);
  expect((await author.refused(SAVE, { references: [altered] })).code).toBe('BAD_USER_INPUT');
  expect((await author.refused(SAVE, { references: [reference], public: true })).code).toBe('FORBIDDEN');
});

test('a query becomes one scheduled source for each service, once', async () => {
  const { room, first, sourceIds } = await startWithTwoServices();
  const schedule = () =>
    room.admin.ask(
      'mutation ($ids: [ID!]) { scheduleSearch(query: "tides", sourceIds: $ids, schedule: "0 6 * * *") { id schedule } }',
      { ids: sourceIds },
    );
  const made = await schedule();
  expect(made.scheduleSearch.map((source) => source.schedule)).toEqual(['0 6 * * *', '0 6 * * *']);
  expect(await schedule()).toEqual(made);
  expect(await room.run(made.scheduleSearch[0].id)).toMatchObject({ stored: 3 });
  expect(first.queries).toEqual(['tides']);
});

test('gleaner search --remote prints the merged list, saves it, and fails when every service does', async () => {
  const { room, first, sourceIds } = await startWithTwoServices();
  const search = (...options: string[]) =>
    gleaner(['search', '--remote', 'tidal', 'ferry', ...options], room.environment);
  const { stdout, status } = await search('--from', sourceIds.join(), '--limit', '1', '--save');
  expect([status, stdout]).toEqual([0, expect.stringContaining(`1. ${PAPER.title}\n   2024  Ada Sample`)]);
  expect(await room.articles()).toHaveLength(1);
  first.status = 500;
  const failed = await search('--from', first.id, '--json');
  expect([failed.status, JSON.parse(failed.stdout).sources[0].status]).toEqual([1, 'FAILED']);
});

test("Crossref and arXiv are asked at their sources' addresses, and their records of one work merge", async () => {
  const room = await startNewsroom();
  const work = {
    DOI: '10.1000/a',
    URL: 'https://doi.org/10.1000/a',
    title: [PAPER.title],
    author: [{ given: 'A.', family: 'Sample' }],
  };
  const crossref = await serve((_, response) =>
    response.end(
      JSON.stringify({
        status: 'ok',
        'message-type': 'work-list',
        message: { 'total-results': 1, items: [work] },
      }),
    ),
  );
  const arxiv = await serve((_, response) =>
    response.end(`<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">
      <opensearch:totalResults>1</opensearch:totalResults><entry><id>http://arxiv.org/abs/2401.01234v1</id>
      <title>${PAPER.title}</title><summary>${STORY}</summary><author><name>Ada Sample</name></author></entry></feed>`),
  );
  const sourceIds = [
    await room.add({ adapter: 'crossref', url: crossref, config: { query: 'saved' } }),
    await room.add({ adapter: 'arxiv', url: arxiv, config: { query: 'saved' } }),
  ];
  const { results, sources } = (await room.admin.ask(SEARCH, { sourceIds })).searchSources;
  expect(sources.map((source) => source.error)).toEqual([null, null]);
  expect(results).toMatchObject([{ doi: '10.1000/a', text: STORY }]);
  const scheduled = await room.admin.ask(
    `mutation { scheduleSearch(query: "tides", sourceIds: ${sourceIds[0]}) { config } }`,
  );
  expect(scheduled.scheduleSearch).toEqual([{ config: { query: 'tides' } }]);
});
