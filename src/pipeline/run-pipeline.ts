import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { partition } from 'es-toolkit/array';
import pLimit, { type LimitFunction } from 'p-limit';
import { PARTS_OF_ANALYSIS, STEPS, type StepName } from '../articles/index.js';
import { asSystem, defineEvent, throwIfOutage, withLease, type Context } from '../platform/index.js';
import { claim, countWaiting, recordFailure, recordStep, type StaleArticle } from './stale-articles.js';
import { STEP_FUNCTIONS } from './steps.js';

export const articlesWaiting = defineEvent<object>('articles waiting');

export const BATCH_SIZE = 200;
const POLL_MS = 25;

const newQueueKey = (): string => randomUUID();

type Turns = Map<StepName, LimitFunction>;

/** Each step takes one batch at a time, so one is analysed in the threads while the database takes the one before. */
export function newTurns(): Turns {
  return new Map([...PARTS_OF_ANALYSIS, ...STEPS].map((step) => [step, pLimit(1)]));
}

/** For the timer. What has come within a second, from any source, shares the fixed cost of one batch. */
export async function queueWaitingArticles(ctx: Context): Promise<void> {
  if ((await countWaiting(ctx.db, null, 1)) === 0) return;
  // Each process has a key of its own, so that all of them help with a backlog.
  const key = ctx.shared(newQueueKey);
  await ctx.transaction((tx) => tx.emit(articlesWaiting, {}, { key, unlessUnderWay: true }));
}

/**
 * Takes articles through the steps that they still need. With ids, it returns once those are through, whichever
 * process does the work. Without, it takes whatever is waiting. An article that a step fails on is tried again later.
 * Calls that share their `turns` keep their order in every step.
 */
export async function runPipeline(
  caller: Context,
  articleIds: readonly string[] | null = null,
  turns = newTurns(),
): Promise<void> {
  const ctx = asSystem(caller);
  for (;;) {
    const waiting = await countWaiting(ctx.db, articleIds, BATCH_SIZE + 1);
    if (waiting === 0) return;
    const claimed = await runBatches(ctx, articleIds, waiting > BATCH_SIZE, turns);
    if (!articleIds) return;
    if (claimed > 0) continue;
    ctx.stopping.throwIfAborted();
    await sleep(POLL_MS);
  }
}

/** Goes on while it finds full batches, and returns how many articles it claimed. */
async function runBatches(
  ctx: Context,
  articleIds: readonly string[] | null,
  areMany: boolean,
  turns: Turns,
): Promise<number> {
  const claiming = pLimit(1);
  let claimed = 0;

  async function runBatch(lease: string): Promise<boolean> {
    let batch = await claiming(() => claim(ctx.db, lease, articleIds, BATCH_SIZE));
    const size = batch.length;
    claimed += size;
    for (const [step, inTurn] of turns) {
      const [due, others] = partition(batch, ({ steps }) => steps.includes(step));
      if (due.length > 0) batch = [...others, ...(await inTurn(() => runStep(ctx, step, due)))];
    }
    return size === BATCH_SIZE;
  }

  async function runWhileFull(): Promise<void> {
    let isFull: boolean;
    do {
      const lease = `pipeline ${randomUUID()}`;
      isFull = await withLease(ctx, lease, () => runBatch(lease));
    } while (isFull && !ctx.stopping.aborted);
  }

  const runs = areMany ? [runWhileFull(), runWhileFull()] : [runWhileFull()];
  // A failure is thrown only once nothing is running any more.
  await Promise.allSettled(runs);
  await Promise.all(runs);
  return claimed;
}

/** Returns those that go on to a later step. A batch that fails is halved, until the article at fault stands alone. */
async function runStep(ctx: Context, step: StepName, articles: StaleArticle[]): Promise<StaleArticle[]> {
  try {
    await STEP_FUNCTIONS[step](
      ctx,
      articles.map(({ id }) => id),
    );
  } catch (err) {
    throwIfOutage(err);
    const [article] = articles;
    if (article && articles.length === 1) {
      ctx.log.error(
        { err, step, articleId: article.id },
        'A step of the pipeline failed, and will be tried again.',
      );
      await recordFailure(ctx.db, article, step, err);
      return [];
    }
    const half = Math.ceil(articles.length / 2);
    return [
      ...(await runStep(ctx, step, articles.slice(0, half))),
      ...(await runStep(ctx, step, articles.slice(half))),
    ];
  }
  return recordStep(ctx.db, articles, step);
}
