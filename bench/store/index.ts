import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { seededRandom, wordOfRank } from '../harness/corpus.js';
import { startGleaner } from '../harness/gleaner.js';
import { ACTIVITY } from './activity.js';
import { feedsOf, gatherFeeds } from './gather.js';
import { GATHERED, multiplyingSteps } from './multiply.js';
import type { Shelf } from './shelves.js';

const CITIES = ['Kyiv', 'Delhi', 'London', 'Lviv', 'Mumbai', 'Paris', 'Nairobi'];
const PEOPLE = 5000;

/** Ends each paragraph with a person and a place, so that the archive has something to show. */
function withNames(feed: string, seed: number): string {
  const random = seededRandom(seed);
  return feed.replaceAll('</p>', () => {
    const surname = wordOfRank(Math.floor(PEOPLE ** random())).replace(/^./, (first) => first.toUpperCase());
    return ` Dr Anna ${surname} spoke in ${CITIES[Math.floor(random() * CITIES.length)]}.</p>`;
  });
}

async function settled(db: pg.Client): Promise<void> {
  const isDone = `select from latent_vectors having count(*) = ${GATHERED}
    and not exists (select from graphile_worker.jobs where run_at <= now()) and not exists (select from stale_articles)`;
  while ((await db.query(isDone)).rowCount === 0) await sleep(1000);
}

async function gatheredStore(shelf: Shelf): Promise<string> {
  if (await shelf.has('gathered')) return 'gathered';
  console.error(`Gathering ${GATHERED} articles…`);
  await shelf.create('gathering');
  const settings = shelf.settings('gathering');
  const gleaner = await startGleaner(settings.DATABASE_URL, settings);
  try {
    await gatherFeeds(gleaner, feedsOf(GATHERED).map(withNames));
    await shelf.connect('gathering', settled);
  } finally {
    await gleaner.stop();
  }
  await shelf.rename('gathering', 'gathered');
  return 'gathered';
}

/** Builds a year of about this many articles, or goes on with an interrupted build, and returns the store's name. */
export async function yearOfArticles(shelf: Shelf, articles: number): Promise<string> {
  const copies = Math.max(2, Math.round(articles / GATHERED));
  const name = `year_${copies * GATHERED}`;
  if (!(await shelf.has(name))) await shelf.create(name, await gatheredStore(shelf));
  const steps = [...multiplyingSteps(copies), ...ACTIVITY.map((sql) => (db: pg.Client) => db.query(sql))];
  await shelf.connect(name, async (db) => {
    await db.query('create table if not exists built_steps (step integer)');
    const built = (await db.query('select from built_steps')).rows.length;
    for (const [place, step] of steps.entries()) {
      if (place < built) continue;
      if (place % 10 === 0) console.error(`Building ${name}: step ${place + 1} of ${steps.length}…`);
      await db.query(`begin; insert into built_steps values (${place})`);
      await step(db);
      await db.query('commit');
    }
    if (built < steps.length) await db.query('vacuum analyze');
  });
  return name;
}
