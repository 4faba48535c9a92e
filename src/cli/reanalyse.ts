import { z } from 'zod';
import { reanalyseArticles, runReanalysis } from '../pipeline/index.js';
import { checkInput, Refusal, requireRow, TaskEntity } from '../platform/index.js';
import { findCategoryId } from './find-category.js';
import { dayRangeSchema } from './options.js';
import { printOutcome, printProgress } from './task-progress.js';
import { withAuditedApp } from './with-app.js';

const optionsSchema = dayRangeSchema.extend({
  category: z.string().optional(),
  language: z.string().optional(),
  source: z.string().regex(/^\d+$/, "must be a source's id").optional(),
  resume: z.string().optional(),
});

export async function reanalyse(options: unknown): Promise<void> {
  const { category, language, source, from, to, resume } = checkInput(optionsSchema, options);
  await withAuditedApp('reanalyse', async ({ ctx }) => {
    const filter = {
      categoryId: category === undefined ? null : await findCategoryId(ctx, category),
      language,
      sourceId: source,
      from,
      to,
    };
    const { id: taskId, kind } =
      resume === undefined
        ? await reanalyseArticles(ctx, filter, { runsHere: true })
        : await requireRow(ctx.db, TaskEntity, resume);
    if (kind !== 'REANALYSIS') throw new Refusal('BAD_USER_INPUT', `Task ${taskId} is not a re-analysis.`);
    console.error(`If this is interrupted, go on with: gleaner reanalyse --resume ${taskId}`);
    await runReanalysis(ctx, { taskId }, printProgress);
    await printOutcome(ctx, taskId, 'analysed again');
  });
}
