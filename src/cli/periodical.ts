import { join } from 'node:path';
import { z } from 'zod';
import type { AppContext } from '../app/background.js';
import {
  draftIssue,
  keepIssue,
  listPeriodicals,
  printDraft,
  printPeriodical,
  requirePeriodical,
  type Files,
  type Format,
} from '../newsroom/periodicals/index.js';
import { checkInput, MAX_PAGE_SIZE, Refusal } from '../platform/index.js';
import { findCategoryId } from './find-category.js';
import { formatOf, requireFreePlace, writeIssue } from './periodical-output.js';
import { withApp, withAuditedApp } from './with-app.js';

const optionsSchema = z.object({
  out: z.string().min(1).optional(),
  list: z.boolean().optional(),
  issue: z.string().optional(),
  keep: z.boolean().optional(),
  title: z.string().optional(),
  digest: z.string().optional(),
  date: z.string().optional(),
  days: z.coerce.number().optional(),
  category: z.string().optional(),
  language: z.string().optional(),
  limit: z.coerce.number().optional(),
  timeZone: z.string().default(Intl.DateTimeFormat().resolvedOptions().timeZone),
  public: z.boolean().optional(),
});

type Options = z.output<typeof optionsSchema>;

export async function periodical(given: unknown): Promise<void> {
  const options = checkInput(optionsSchema, given);
  const { out, issue } = options;
  if (options.list) return withApp(({ ctx }) => printPastIssues(ctx));
  if (out === undefined) {
    throw new Refusal(
      'BAD_USER_INPUT',
      'Say where it goes with --out: a folder, or a file that ends in .epub.',
    );
  }
  requireFreePlace(out);
  const format = formatOf(out);
  const files = await withAuditedApp('periodical', async ({ ctx }) =>
    issue === undefined
      ? printNewIssue(ctx, options, format)
      : printPeriodical(ctx, await requirePeriodical(ctx, issue), format),
  );
  writeIssue(out, files);
  console.log(format === 'epub' ? out : join(out, 'index.html'));
}

async function printNewIssue(ctx: AppContext, options: Options, format: Format): Promise<Files> {
  const { digest: digestId, category, language, date } = options;
  const categoryId = category === undefined ? null : await findCategoryId(ctx, category);
  const draft = await draftIssue(ctx, {
    ...options,
    digestId,
    filter: categoryId || language ? { categoryId, language } : null,
    days: options.days ?? (digestId || date ? null : 1),
  });
  const count = draft.entries.length;
  if (count === 0) {
    console.error('Nothing that matches was gathered in this period; --days looks further back.');
  } else {
    console.error(`Making an issue of ${count} article${count === 1 ? '' : 's'}, and fetching its images.`);
  }
  if (draft.isTruncated) console.error(`More articles match; only the first ${count} are taken.`);
  if (!options.keep) return printDraft(ctx, draft, format);
  const kept = await keepIssue(ctx, draft);
  console.error(`Kept as issue ${kept.id}.`);
  return printPeriodical(ctx, kept, format);
}

async function printPastIssues(ctx: AppContext): Promise<void> {
  let page = await listPeriodicals(ctx, { first: MAX_PAGE_SIZE });
  if (page.nodes.length === 0) console.error('No issue has been kept yet; --keep keeps one.');
  while (page.nodes.length > 0) {
    for (const { id, date, title } of page.nodes) console.log(`${date}\t${id}\t${title}`);
    page = await listPeriodicals(ctx, { first: MAX_PAGE_SIZE, after: page.pageInfo.endCursor });
  }
}
