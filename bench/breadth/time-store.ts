import type pg from 'pg';
import type { Options } from '../harness/compare.js';
import { feedXml } from '../harness/corpus.js';
import { endedChildrenSeconds } from '../harness/cpu.js';
import { serveFeeds } from '../harness/feed-server.js';
import { SETTINGS, startGleaner, type Gleaner } from '../harness/gleaner.js';
import type { Shelf } from '../store/shelves.js';
import { callerOf } from './caller.js';
import { timeCommands } from './commands.js';
import { LEFT_OUT } from './left-out.js';
import { pagingCases, queryCases } from './queries.js';
import { findSamples } from './samples.js';
import * as administration from './scenes/administration.js';
import * as audience from './scenes/audience.js';
import * as newsroom from './scenes/newsroom.js';
import { newAccount, type Stage } from './scenes/stage.js';
import { readScreens } from './screens.js';
import { Timings } from './timings.js';

const SCENES = Object.values({ ...newsroom, ...audience, ...administration });
const FIRST_UNUSED_FEED = 1000;
/** These ask about the caller, and the admin has no past. */
const READERS_QUERIES = /^(?:recommendations|myInterests|myComments|myData)/;

/** One failure must not cost the other figures. What it leaves untimed is reported at the end. */
function report(error: Error): void {
  console.error(error.message, error.cause instanceof Error ? error.cause.message : '');
}

/** Times everything on a copy of the store. The server runs no jobs, so an operation is charged only for itself. */
export async function timeStore(shelf: Shelf, store: string, options: Options): Promise<Map<string, number>> {
  const copy = `${store}_in_use`;
  await shelf.create(copy, store);
  const settings = {
    ...SETTINGS,
    ...shelf.settings(copy),
    GLEANER_CACHE_MB: '0',
    GLEANER_INVOICE_INSTRUCTIONS: 'Pay at the desk.',
  };
  const feeds = await serveFeeds(
    Array.from({ length: options.rounds + 1 }, (_, feed) => feedXml(FIRST_UNUSED_FEED + feed, 50, 150)),
  );
  const gleaner = await startGleaner(shelf.settings(copy).DATABASE_URL, settings, ['--api-only']);
  const timings = new Timings(() => gleaner.cpuSeconds() + endedChildrenSeconds(), new RegExp(options.only));
  timings.record('command', 'serve, until it listens', gleaner.startUpSeconds);
  try {
    await shelf.connect(copy, async (db) => {
      // Their server is gone.
      await db.query('update sources set paused = true');
      await timeRequests(gleaner, db, timings, feeds.urls.slice(1), options.rounds);
    });
    await timeCommands(timings, settings, feeds.urls[0] ?? '').catch(report);
  } finally {
    await gleaner.stop();
    feeds.stop();
  }
  return timings.medians();
}

async function setStage(
  gleaner: Gleaner,
  db: pg.Client,
  timings: Timings,
  round: number,
  feedUrl: string,
): Promise<Stage> {
  const as: Stage['as'] = (token) => callerOf(gleaner, timings, token);
  const callers = { as, admin: as(gleaner.adminToken), visitor: as('') };
  return {
    ...callers,
    round,
    feedUrl,
    author: await newAccount(callers, 'AUTHOR', `author${round}@example.org`),
    reader: await newAccount(callers, 'READER', `reader${round}@example.org`),
    articleIds: Array.from({ length: 20 }, (_, place) => String(1002 + round * 25 + place)),
    lookUp: async (text) => String((await db.query({ text, rowMode: 'array' })).rows[0]?.[0]),
  };
}

async function timeRequests(
  gleaner: Gleaner,
  db: pg.Client,
  timings: Timings,
  feedUrls: string[],
  rounds: number,
): Promise<void> {
  let stage: Stage | undefined;
  for (const [round, feedUrl] of feedUrls.entries()) {
    // One round runs in any case, as it makes the orders, topics and drafts that the queries ask about.
    if (stage && !timings.wants('mutation', '')) break;
    stage = await setStage(gleaner, db, timings, round, feedUrl);
    for (const scene of SCENES) await scene(stage).catch(report);
  }
  if (!stage) return;
  const { admin, reader } = stage;
  async function repeat(work: () => Promise<unknown>): Promise<void> {
    for (let round = 0; round < rounds; round++) await work();
  }

  const samples = await findSamples(stage);
  const wants = (label: string): boolean => timings.wants('query', label);
  for (const [label, variables, selection] of [
    ...queryCases(samples),
    ...(await pagingCases(stage, wants)),
  ]) {
    if (!wants(label) || `query ${label}` in LEFT_OUT) continue;
    const caller = READERS_QUERIES.test(label) ? reader : admin;
    await repeat(() => caller.query(label, variables, selection)).catch(report);
  }

  for (const { name, requests } of readScreens(samples)) {
    // A preview of a source is what a button asks for, and is timed by itself.
    const asked = requests.filter(({ root }) => !(`query ${root}` in LEFT_OUT) && root !== 'previewSource');
    if (asked.length === 0 || !timings.wants('screen', name)) continue;
    async function open(): Promise<void> {
      for (const { root, document, variables } of asked) {
        await gleaner.ask(document, variables, (READERS_QUERIES.test(root) ? reader : admin).token);
      }
    }
    await repeat(() => timings.time('screen', name, open)).catch(report);
  }
}
