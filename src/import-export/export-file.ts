import { z } from 'zod';
import { requirePermission } from '../accounts/index.js';
import { ARTICLE_STATUSES, type ArticleFilter } from '../articles/index.js';
import { checkInput, type Context } from '../platform/index.js';
import { ARTICLE_WRITERS, type ArticleFormat } from '../sources/files/index.js';
import { EXPORTED_FIELDS, exportRows } from './export-rows.js';
import { exportOpml } from './store-listed-feeds.js';

const word = z
  .string()
  .regex(/^[\w-]{0,40}$/, 'must be an id or a code')
  .nullish();
const instant = z.coerce.date().min(new Date('0001-01-01')).max(new Date('9999-12-31')).nullish();

const exportRequest = z.object({
  format: z.enum([...(Object.keys(ARTICLE_WRITERS) as ArticleFormat[]), 'OPML']).default('JSON_LINES'),
  sourceId: word,
  categoryId: word,
  topicId: word,
  authorId: word,
  language: word,
  origin: z.enum(['GATHERED', 'WRITTEN']).nullish(),
  status: z.enum(ARTICLE_STATUSES).nullish(),
  from: instant,
  to: instant,
  includeDuplicates: z.union([z.boolean(), z.stringbool()]).nullish(),
});

export interface ExportFile {
  name: string;
  contentType: string;
  /** Read from the database as it is asked for. */
  content(): AsyncIterable<string>;
}

function checkRequest(ctx: Context, request: unknown): z.output<typeof exportRequest> {
  requirePermission(ctx.actor, 'export articles');
  return checkInput(exportRequest.strict(), request);
}

async function* writeArticles(
  ctx: Context,
  format: ArticleFormat,
  filter: ArticleFilter,
): AsyncGenerator<string> {
  const { start, row, between = '', end = '' } = ARTICLE_WRITERS[format];
  yield start?.(EXPORTED_FIELDS) ?? '';
  let count = 0;
  for await (const page of exportRows(ctx, filter)) {
    yield page.map((article) => (count++ > 0 ? between : '') + row(article, EXPORTED_FIELDS)).join('');
  }
  yield end;
}

async function* writeSources(ctx: Context): AsyncGenerator<string> {
  yield await exportOpml(ctx);
}

/** `request` is a format and the fields of an article filter. */
export function exportFile(ctx: Context, request: unknown): ExportFile {
  const { format, ...filter } = checkRequest(ctx, request);
  if (format === 'OPML') {
    return { name: 'sources.opml', contentType: 'text/x-opml', content: () => writeSources(ctx) };
  }
  const { extension, contentType } = ARTICLE_WRITERS[format];
  return { name: `articles.${extension}`, contentType, content: () => writeArticles(ctx, format, filter) };
}

/** It holds no credential: the download is asked for with the caller's own token. */
export function exportAddress(
  ctx: Context,
  format: string | null | undefined,
  filter?: ArticleFilter | null,
): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(checkRequest(ctx, { ...filter, format: format ?? undefined }))) {
    if (value != null) query.set(name, value instanceof Date ? value.toISOString() : String(value));
  }
  return `/export?${query}`;
}
