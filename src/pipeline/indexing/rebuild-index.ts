import { requirePermission } from '../../accounts/index.js';
import {
  createTask,
  defineEvent,
  Refusal,
  runTask,
  saveProgress,
  type Context,
  type Task,
} from '../../platform/index.js';
import { indexArticles } from './index-articles.js';
import { sweepSearchIndex } from './sweep-index.js';

interface Range {
  from?: Date | null;
  to?: Date | null;
}

/** Its dates come back from JSON as text, which the database reads just as well. */
interface Rebuild extends Range {
  afterId: string;
  lastId: string;
}

export const searchRebuildDue = defineEvent<{ taskId: string }>('search rebuild due');

const PAGE_SIZE = 500;
const IN_RANGE = `listed_at between coalesce($1::timestamptz, '-infinity') and coalesce($2::timestamptz, 'infinity')`;
/** A caller that does the work itself has this long before a server takes up whatever is left. */
const STAND_IN_AFTER_MS = 3_600_000;

/** Queues the work. With `runsHere`, the caller goes on to `runSearchRebuild`. */
export async function rebuildSearchIndex(
  ctx: Context,
  { from, to }: Range,
  { runsHere = false } = {},
): Promise<Task> {
  requirePermission(ctx.actor, 'rebuild the search index');
  if (from && to && from > to) throw new Refusal('BAD_USER_INPUT', 'from must not be later than to.');
  const [range] = await ctx.db.query<{ total: number; lastId: string }>(
    `select count(*)::int as total, coalesce(max(id), 0) as "lastId" from articles where ${IN_RANGE}`,
    [from, to],
  );
  const state: Rebuild = { from, to, afterId: '0', lastId: range?.lastId ?? '0' };
  const runAt = runsHere ? new Date(ctx.now().getTime() + STAND_IN_AFTER_MS) : undefined;
  return ctx.transaction(async (tx) => {
    const task = await createTask(ctx, tx, { kind: 'SEARCH_REBUILD', total: range?.total, state });
    await tx.emit(searchRebuildDue, { taskId: task.id }, { runAt });
    return task;
  });
}

/** An article's old entry answers searches until the transaction that stores its new one. */
export async function runSearchRebuild(
  ctx: Context,
  { taskId }: { taskId: string },
  onProgress?: (done: number, total: number | null) => void,
): Promise<void> {
  await runTask<Rebuild>(ctx, taskId, async ({ state, done, total }) => {
    for (;;) {
      ctx.stopping.throwIfAborted();
      const page = await ctx.db.query<{ id: string }>(
        `select id from articles where ${IN_RANGE} and id > $3 and id <= $4 order by id limit ${PAGE_SIZE}`,
        [state.from, state.to, state.afterId, state.lastId],
      );
      const articleIds = page.map(({ id }) => id);
      const afterId = articleIds.at(-1);
      if (!afterId) break;
      await ctx.db.query('update search_entries set content_version = 0 where article_id = any($1)', [
        articleIds,
      ]);
      await indexArticles(ctx, { articleIds });
      state = { ...state, afterId };
      done += articleIds.length;
      await saveProgress(ctx.db, taskId, { done, state });
      onProgress?.(done, total);
    }
    await sweepSearchIndex(ctx);
    return { articles: done };
  });
}
