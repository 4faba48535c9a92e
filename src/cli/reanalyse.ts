import { z } from 'zod';
import { reanalyseArticles } from '../pipeline/index.js';
import { checkInput, Refusal, requireRow, TaskEntity } from '../platform/index.js';
import { findCategoryId } from './find-category.js';
import { dayRangeSchema } from './options.js';
import { runToEnd } from './task-progress.js';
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
    const task =
      resume === undefined
        ? await reanalyseArticles(ctx, filter)
        : await requireRow(ctx.db, TaskEntity, resume);
    if (task.kind !== 'REANALYSIS') {
      throw new Refusal('BAD_USER_INPUT', `Task ${task.id} is not a re-analysis.`);
    }
    console.error(`If this is interrupted, go on with: gleaner reanalyse --resume ${task.id}`);
    await runToEnd(ctx, task, 'analysed again');
  });
}
