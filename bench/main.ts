// Times gathering and reading through GraphQL over HTTP. docs/performance.md has the method and the figures.
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { feedXml, seededRandom, wordOfRank } from './corpus.js';
import { serveFeeds } from './feed-server.js';
import { startGleaner } from './gleaner.js';

const ITEMS_PER_FEED = 50;
const CATEGORIES = 10;
const CLIENTS = 8;
const CARD = 'id title publishedAt byline source { name } categories { name }';

const { values: options } = parseArgs({
  options: {
    feeds: { type: 'string', default: '200' },
    words: { type: 'string', default: '150' },
    seconds: { type: 'string', default: '4' },
  },
});
const feedCount = Number(options.feeds);
const random = seededRandom(1);
const pick = <Item>(items: Item[]): Item | undefined => items[Math.floor(random() * items.length)];

const feeds = await serveFeeds(
  Array.from({ length: feedCount }, (_, feed) => feedXml(feed, ITEMS_PER_FEED, Number(options.words))),
);
const gleaner = await startGleaner(process.env.TEST_DATABASE_URL);
const results: Record<string, object> = {};

/** `work` returns how many things it did. */
async function time(name: string, work: () => Promise<number>): Promise<void> {
  const [cpuBefore, startedAt] = [gleaner.cpuSeconds(), performance.now()];
  const count = await work();
  const seconds = (performance.now() - startedAt) / 1000;
  const cpu = gleaner.cpuSeconds() - cpuBefore;
  results[name] = {
    count,
    'per second': Math.round(count / seconds),
    'per CPU-second': Math.round(count / cpu),
  };
}

async function repeatFor(seconds: number, request: () => Promise<unknown>): Promise<number> {
  const end = performance.now() + seconds * 1000;
  let count = 0;
  async function client(): Promise<void> {
    for (; performance.now() < end; count++) await request();
  }
  await Promise.all(Array.from({ length: CLIENTS }, client));
  return count;
}

async function timeQuery(name: string, query: string, variables: () => object): Promise<void> {
  const request = (): Promise<unknown> => gleaner.asVisitor(query, variables());
  await repeatFor(Number(options.seconds) / 2, request);
  await time(name, () => repeatFor(Number(options.seconds), request));
}

async function create(mutation: string, input: object): Promise<string> {
  const { created } = await gleaner.asAdmin<{ created: { id: string } }>(mutation, { input });
  return created.id;
}

async function gatherAll(sourceIds: string[], expectedStored: number): Promise<void> {
  await pLimit(4).map(sourceIds, async (id) => {
    const { runSource: run } = await gleaner.asAdmin<{ runSource: { status: string; stored: number } }>(
      'mutation ($id: ID!) { runSource(id: $id) { status stored error } }',
      { id },
    );
    if (run.status !== 'SUCCEEDED' || run.stored !== expectedStored) throw new Error(JSON.stringify(run));
  });
}

try {
  const categoryIds: string[] = [];
  for (let index = 0; index < CATEGORIES; index++) {
    const input = { name: `Subject ${index}`, rules: [wordOfRank(40 + index)] };
    categoryIds.push(
      await create(
        'mutation ($input: CreateCategoryInput!) { created: createCategory(input: $input) { id } }',
        input,
      ),
    );
  }
  const sourceIds: string[] = [];
  for (const url of feeds.urls) {
    // A leap day's schedule, so that only the benchmark starts runs.
    const input = { adapter: 'rss', url, public: true, schedule: '0 0 29 2 *' };
    sourceIds.push(
      await create('mutation ($input: AddSourceInput!) { created: addSource(input: $input) { id } }', input),
    );
  }

  await time('Ingest, with analysis and indexing (items)', async () => {
    await gatherAll(sourceIds, ITEMS_PER_FEED);
    return feedCount * ITEMS_PER_FEED;
  });
  await time('The same feeds, unchanged (feeds)', () => gatherAll(sourceIds, 0).then(() => feedCount));

  const { articles } = await gleaner.asVisitor<{ articles: { nodes: { id: string }[] } }>(
    '{ articles(first: 500) { nodes { id } } }',
  );
  const list = `query ($filter: ArticleFilter) { articles(filter: $filter) { nodes { ${CARD} } } }`;
  await timeQuery('Newest 20', list, () => ({}));
  await timeQuery('Newest 20 in a category', list, () => ({ filter: { categoryId: pick(categoryIds) } }));
  await timeQuery('One by id', `query ($id: ID!) { article(id: $id) { ${CARD} html } }`, () => ({
    id: pick(articles.nodes)?.id,
  }));
  await timeQuery(
    'Search, top 20',
    `query ($text: String!) { search(query: $text) { nodes { ${CARD} } } }`,
    () => ({
      text: `${wordOfRank(20 + Math.floor(random() * 500))} ${wordOfRank(20 + Math.floor(random() * 2000))}`,
    }),
  );
  console.table(results);
} finally {
  await gleaner.stop();
  feeds.stop();
}
