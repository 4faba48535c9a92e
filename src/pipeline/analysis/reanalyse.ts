import { requirePermission } from '../../accounts/index.js';
import { bindTopic, listedFor, type ArticleFilter } from '../../articles/index.js';
import {
  createTask,
  defineEvent,
  Parameters,
  runTask,
  saveProgress,
  type Context,
  type Task,
  type Transaction,
} from '../../platform/index.js';
import { analyseArticles } from './analyse-articles.js';

interface Reanalysis {
  /** Its dates come back from JSON as text, which the database reads just as well. */
  filter: ArticleFilter;
  afterId: string;
  /** Later articles are analysed as they arrive. */
  lastId: string;
}

export const reanalysisDue = defineEvent<{ taskId: string }>('re-analysis due');

const PAGE_SIZE = 400;
/** Each page puts the queued job off by this long, so a server takes over only when the work has stopped. */
const STAND_IN_AFTER_MS = 120_000;

/** Queues the work. With `runsHere`, the caller goes on to `runReanalysis` and the queue only stands in. */
export async function reanalyseArticles(
  ctx: Context,
  filter: ArticleFilter | null | undefined,
  { runsHere = false } = {},
): Promise<Task> {
  requirePermission(ctx.actor, 'reanalyse articles');
  const wanted = await bindTopic(ctx, { ...filter, includeDuplicates: filter?.includeDuplicates ?? true });
  const parameters = new Parameters();
  const [matching] = await ctx.db.query<{ total: number; lastId: string }>(
    `select count(*)::int as total, coalesce(max(a.id), 0) as "lastId"
     from articles a where ${listedFor(ctx.actor, wanted, parameters)}`,
    parameters.values,
  );
  const state: Reanalysis = { filter: wanted, afterId: '0', lastId: matching?.lastId ?? '0' };
  return ctx.transaction(async (tx) => {
    const task = await createTask(ctx, tx, { kind: 'REANALYSIS', total: matching?.total, state });
    await queue(ctx, tx, task.id, runsHere ? STAND_IN_AFTER_MS : 0);
    return task;
  });
}

/** Goes on from the last finished page, oldest first. */
export async function runReanalysis(
  ctx: Context,
  { taskId }: { taskId: string },
  onProgress?: (done: number, total: number | null) => void,
): Promise<void> {
  await runTask<Reanalysis>(ctx, taskId, async (task) => {
    let { state, done } = task;
    for (;;) {
      ctx.stopping.throwIfAborted();
      const articleIds = await nextPage(ctx, state);
      const afterId = articleIds.at(-1);
      if (!afterId) return { articles: done };
      await ctx.db.query('update article_analyses set analysis_version = 0 where article_id = any($1)', [
        articleIds,
      ]);
      await analyseArticles(ctx, { articleIds });
      state = { ...state, afterId };
      done += articleIds.length;
      await ctx.transaction(async (tx) => {
        await saveProgress(tx, taskId, { done, state });
        await queue(ctx, tx, taskId, STAND_IN_AFTER_MS);
      });
      onProgress?.(done, task.total);
    }
  });
}

async function nextPage(ctx: Context, { filter, afterId, lastId }: Reanalysis): Promise<string[]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<{ id: string }>(
    `select a.id from articles a
     where a.id > ${parameters.add(afterId)} and a.id <= ${parameters.add(lastId)}
       and ${listedFor(ctx.actor, filter, parameters)}
     order by a.id limit ${PAGE_SIZE}`,
    parameters.values,
  );
  return rows.map(({ id }) => id);
}

function queue(ctx: Context, tx: Transaction, taskId: string, delay: number): Promise<void> {
  const runAt = delay > 0 ? new Date(ctx.now().getTime() + delay) : undefined;
  return tx.emit(reanalysisDue, { taskId }, { key: taskId, runAt });
}
