// The embedded database runs one statement at a time, and the server one stretch of JavaScript.
// So work that grows with the store, or with what a client asks for, is done in steps of a few milliseconds.
import { setImmediate } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array';
import pLimit from 'p-limit';
import type { Queryable } from './database/database.js';
import { Parameters } from './database/parameters.js';

const STRETCH_MS = 1;
const TEXT_BYTES_PER_STEP = 200_000;
const TEXTS_PER_STEP = { least: 20, most: 200 };

/** However many loops have paused, one goes on in each turn of the event loop. */
const oneAtATime = pLimit(1);

/** The items, for a loop that lets other requests through whenever it has run for a while. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let resumedAt = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - resumedAt < STRETCH_MS) continue;
    await oneAtATime(() => setImmediate());
    resumedAt = performance.now();
  }
}

export async function mapPaced<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for await (const item of paced(items)) results.push(convert(item));
  return results;
}

/** Runs a computation that yields wherever it may pause. */
export async function runPaced<Result>(work: Generator<void, Result>): Promise<Result> {
  let result: Result | undefined;
  function* keepResult(): Generator<void> {
    result = yield* work;
  }
  await mapPaced(keepResult(), () => null);
  return result as Result;
}

/** All the rows that `read` gives for the keys, which it gets `size` at a time. */
export async function inSteps<Key, Row>(
  keys: readonly Key[],
  size: number,
  read: (keys: Key[]) => Promise<Row[]>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const step of chunk(keys, size)) for (const row of await read(step)) rows.push(row);
  return rows;
}

/**
 * Each key's text, in steps that are limited by size, and paced. `select` writes a statement with the columns `key`,
 * `text` (never null) and `bytes`: the `octet_length` of the stored text, which is known without reading it.
 */
export async function* readTexts<Key>(
  db: Queryable,
  keys: readonly Key[],
  select: (keys: Key[], parameters: Parameters) => string,
): AsyncGenerator<{ key: Key; text: string }> {
  const waiting = [...new Set(keys)];
  let size = TEXTS_PER_STEP.most;
  while (waiting.length > 0) {
    const parameters = new Parameters();
    const rows = await db.query<{ key: Key; text: string | null }>(
      `select key, case when sum(bytes) over (rows unbounded preceding) - bytes < ${TEXT_BYTES_PER_STEP} then text end as text
       from (${select(waiting.splice(0, size), parameters)}) texts`,
      parameters.values,
    );
    const left = rows.filter(({ text }) => text === null).map(({ key }) => key);
    waiting.unshift(...left);
    size = Math.min(TEXTS_PER_STEP.least + 2 * (rows.length - left.length), TEXTS_PER_STEP.most);
    for await (const { key, text } of paced(rows)) if (text !== null) yield { key, text };
  }
}

/** A SQL array whose size the planner cannot see, so that it looks each value up and never reads a whole table. */
export function lookUpList(
  values: readonly (string | number)[],
  type: 'int' | 'bigint',
  parameters: Parameters,
): string {
  // As a literal, since `pg` would quote and escape each number.
  return `(select ${parameters.add(`{${values.join()}}`)}::${type}[])::${type}[]`;
}
