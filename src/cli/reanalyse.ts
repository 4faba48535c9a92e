import { z } from 'zod';
import { reanalyseArticles, runReanalysis } from '../newsroom/analysis/index.js';
import { checkInput, Refusal, requireRow, TaskEntity } from '../platform/index.js';
import { findCategoryId } from './find-category.js';
import { withAuditedApp } from './with-app.js';

const optionsSchema = z.object({
  category: z.string().optional(),
  language: z.string().optional(),
  source: z.string().regex(/^\d+$/, "must be a source's id").optional(),
  from: z.iso.date('must be a date such as 2026-01-31').optional(),
  to: z.iso.date('must be a date such as 2026-01-31').optional(),
  resume: z.string().optional(),
});

export async function reanalyse(options: unknown): Promise<void> {
  const { category, language, source, from, to, resume } = checkInput(optionsSchema, options);
  await withAuditedApp('reanalyse', async ({ ctx }) => {
    const filter = {
      categoryId: category === undefined ? null : await findCategoryId(ctx, category),
      language,
      sourceId: source,
      from: from ? new Date(`${from}T00:00:00Z`) : null,
      to: to ? new Date(`${to}T23:59:59.999Z`) : null,
    };
    const { id: taskId, kind } =
      resume === undefined
        ? await reanalyseArticles(ctx, filter, { runsHere: true })
        : await requireRow(ctx.db, TaskEntity, resume);
    if (kind !== 'REANALYSIS') throw new Refusal('BAD_USER_INPUT', `Task ${taskId} is not a re-analysis.`);
    console.error(`If this is interrupted, go on with: gleaner reanalyse --resume ${taskId}`);
    await runReanalysis(ctx, { taskId }, (done, total) => console.error(`${done} of ${total}`));
    const { done, error } = await requireRow(ctx.db, TaskEntity, taskId);
    if (error) throw new Error(error);
    console.log(`${done} analysed again`);
  });
}
