import { join } from 'node:path';
import { perCpuSecond } from '../harness/compare.js';
import { feedXml } from '../harness/corpus.js';
import { serveFeeds } from '../harness/feed-server.js';
import { SETTINGS } from '../harness/gleaner.js';
import { startProgram, type Program } from '../harness/program.js';

export const ITEMS_PER_FEED = 50;

export function startGleanerSteps(databaseUrl: string): Promise<Program> {
  return startProgram(join(import.meta.dirname, 'gleaner-steps.js'), {
    ...SETTINGS,
    DATABASE_URL: databaseUrl,
  });
}

export function serveGeneratedFeeds(count: number, wordsPerItem: number): ReturnType<typeof serveFeeds> {
  return serveFeeds(Array.from({ length: count }, (_, feed) => feedXml(feed, ITEMS_PER_FEED, wordsPerItem)));
}

export async function gather(side: Program, expected: number): Promise<void> {
  const stored = await side.call<number>('gather');
  if (stored !== expected) throw new Error(`${stored} items were stored, not ${expected}.`);
}

/** Items per CPU-second, for feeds that are new to this side. */
export async function ingest(side: Program, urls: string[]): Promise<number> {
  const items = urls.length * ITEMS_PER_FEED;
  await side.call('follow', urls);
  return perCpuSecond(side.cpuSeconds, () => gather(side, items).then(() => items));
}

/** Gathers the feeds and then empties the queue. Returns each step's items per CPU-second. */
export async function timeSteps(gleaner: Program, urls: string[]): Promise<Record<string, number>> {
  const time = (call: string): Promise<number> =>
    perCpuSecond(gleaner.cpuSeconds, () => gleaner.call(call).then(() => urls.length * ITEMS_PER_FEED));
  const rates = {
    Ingest: await ingest(gleaner, urls),
    Pipeline: await time('runPipeline'),
    'Other jobs': await time('runJobs'),
  };
  const together = 1 / Object.values(rates).reduce((seconds, rate) => seconds + 1 / rate, 0);
  const rows = Object.entries({ ...rates, Together: together });
  return Object.fromEntries(rows.map(([step, rate]) => [step, Math.round(rate)]));
}
