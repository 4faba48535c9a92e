// Work that would hold up requests runs here. A task is a pure function that `app/thread-entry.ts` exports
// under its own name; its arguments and result are copied, except for what lies in a SharedArrayBuffer.
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { chunk } from 'es-toolkit/array';
import type { Piscina } from 'piscina';

/** Each thread has its own dictionaries, and with more the database is what everybody waits for. */
const MAX_THREADS = Math.min(4, availableParallelism());
const IDLE_MILLISECONDS = 5 * 60_000;
/** Fewer are not worth waking another thread for. */
const FEWEST_ITEMS_PER_THREAD = 25;

let pool: Promise<Piscina> | undefined;

/** Idle threads never keep the process alive, so the pool needs no closing. */
async function startPool(): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: createRequire(import.meta.url).resolve('#compiled/app/thread-entry.js'),
    minThreads: 0,
    maxThreads: MAX_THREADS,
    idleTimeout: IDLE_MILLISECONDS,
    recordTiming: false,
    // The process's loaders and debugger are not meant for its threads.
    execArgv: [],
  });
}

export async function runInThread<Input, Output>(
  task: (input: Input) => Output,
  input: Input,
): Promise<Output> {
  pool ??= startPool();
  return (await pool).run(input, { name: task.name }) as Promise<Output>;
}

/** Shares the items among the threads. `task` answers each of its items, and the answers keep the items' order. */
export async function mapInThreads<Item, Settings, Answer>(
  task: (input: { items: Item[]; settings: Settings }) => Answer[],
  items: Item[],
  settings: Settings,
): Promise<Answer[]> {
  const size = Math.max(FEWEST_ITEMS_PER_THREAD, Math.ceil(items.length / MAX_THREADS));
  const parts = chunk(items, size).map((part) => runInThread(task, { items: part, settings }));
  return (await Promise.all(parts)).flat();
}
