import { feedXml, wordOfRank } from '../harness/corpus.js';
import { serveFeeds } from '../harness/feed-server.js';
import { addFeeds, gatherAll, queueDrained, startGleaner, type Gleaner } from '../harness/gleaner.js';
import { createDatabase, hasDatabase, runSql } from '../harness/postgres.js';

const ITEMS_PER_FEED = 50;
const WORDS_PER_ITEM = 150;
const CATEGORIES = 10;

export function feedsOf(articles: number): string[] {
  return Array.from({ length: Math.ceil(articles / ITEMS_PER_FEED) }, (_, feed) =>
    feedXml(feed, ITEMS_PER_FEED, WORDS_PER_ITEM),
  );
}

/** Has the server gather, analyse and index these feeds. */
export async function gatherFeeds(gleaner: Gleaner, documents: string[]): Promise<void> {
  for (let index = 0; index < CATEGORIES; index++) {
    await gleaner.asAdmin(
      'mutation ($input: CreateCategoryInput!) { createCategory(input: $input) { id } }',
      {
        input: { name: `Subject ${index}`, rules: [wordOfRank(40 + index)] },
      },
    );
  }
  const feeds = await serveFeeds(documents);
  try {
    await gatherAll(gleaner, await addFeeds(gleaner, feeds.urls), ITEMS_PER_FEED);
  } finally {
    feeds.stop();
  }
}

/** Has Gleaner gather this many articles, once in a cluster's life, and returns the database's name. */
export async function seedArticles(count: number): Promise<string> {
  const name = `articles_${count}`;
  if (await hasDatabase(name)) return name;
  console.error(`Gathering ${count} articles…`);
  const url = await createDatabase('seeding');
  const gleaner = await startGleaner(url);
  try {
    await gatherFeeds(gleaner, feedsOf(count));
    await queueDrained(url);
  } finally {
    await gleaner.stop();
  }
  await runSql(url, 'vacuum analyze');
  await createDatabase(name, 'seeding');
  return name;
}
