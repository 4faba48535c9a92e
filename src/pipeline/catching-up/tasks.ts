// The passes that an admin starts and watches.
import { requirePermission } from '../../accounts/index.js';
import { bindTopic, type ArticleFilter } from '../../articles/index.js';
import { countRows, createTask, Parameters, Refusal, type Context, type Task } from '../../platform/index.js';
import { conditionOf } from './catch-up.js';
import { startPass, type Scope } from './passes.js';

export async function reanalyseArticles(
  ctx: Context,
  given: ArticleFilter | null | undefined,
): Promise<Task> {
  requirePermission(ctx.actor, 'reanalyse articles');
  const filter = await bindTopic(ctx, { ...given, includeDuplicates: given?.includeDuplicates ?? true });
  return startTask(ctx, 'REANALYSIS', { step: 'analyse', filter });
}

/** An article's old entry answers searches until the transaction that stores its new one. */
export async function rebuildSearchIndex(
  ctx: Context,
  { from, to }: Pick<ArticleFilter, 'from' | 'to'>,
): Promise<Task> {
  requirePermission(ctx.actor, 'rebuild the search index');
  if (from && to && from > to) throw new Refusal('BAD_USER_INPUT', 'from must not be later than to.');
  return startTask(ctx, 'SEARCH_REBUILD', { step: 'index', from, to });
}

async function startTask(ctx: Context, kind: string, scope: Scope): Promise<Task> {
  const parameters = new Parameters();
  const condition = await conditionOf(ctx, scope, parameters);
  const total = await countRows(ctx.db, `from articles a where ${condition}`, parameters.values);
  return ctx.transaction(async (tx) => {
    const task = await createTask(ctx, tx, { kind, total });
    await startPass(tx, scope, task.id);
    return task;
  });
}
