import { z } from 'zod';
import { findArticles, isReleased } from '../../articles/index.js';
import {
  groupedBy,
  notFound,
  Refusal,
  shortText,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { resolveWebLink } from '../../text/html/links.js';
import { findSourceLabels } from '../gathering/index.js';

const MAX_CREDITS = 200;

/** Its words are a copy, so that showing it to readers shows nothing else of a private article. */
export interface Credit {
  creditedId: string | null;
  title: string;
  url: string | null;
  sourceName: string | null;
}

const line = z.string().transform(toSingleLine).pipe(shortText(500));
const link = z
  .string()
  .max(2000)
  .transform((url) => resolveWebLink(url, null))
  .pipe(z.string('must be an http or https address'));

export const creditsSchema = z
  .array(
    z
      .object({
        articleId: z.string().nullish(),
        title: line.nullish(),
        url: link.nullish(),
        sourceName: line.nullish(),
      })
      .refine((credit) => credit.articleId != null || credit.title != null, 'needs an articleId or a title'),
  )
  .max(MAX_CREDITS);

/** Fills what the author left out from the credited article. An explicit null leaves a link or a name out. */
export async function completeCredits(ctx: Context, given: z.infer<typeof creditsSchema>): Promise<Credit[]> {
  const ids = given.map(({ articleId }) => articleId ?? '');
  const articles = await findArticles(ctx, ids, ['title', 'url', 'sourceId', 'status']);
  const sourceIds = articles.flatMap((article) => article?.sourceId ?? []);
  const sources = await findSourceLabels(ctx, sourceIds);
  const names = new Map(sources.map((source) => [source?.id, source?.name]));

  return given.map(({ articleId, title, url, sourceName }, index) => {
    const article = articles[index];
    if (articleId != null && !article) throw notFound('article', articleId);
    if (article && !isReleased(article.status)) {
      throw new Refusal('CONFLICT', `Article ${article.id} cannot be credited before it is published.`);
    }
    return {
      creditedId: article?.id ?? null,
      title: title ?? (article?.title || 'Untitled'),
      url: url === undefined ? (article?.url ?? null) : url,
      sourceName: sourceName === undefined ? (names.get(article?.sourceId ?? '') ?? null) : sourceName,
    };
  });
}

export async function setCredits(tx: Queryable, id: string, credits: Credit[]): Promise<void> {
  await tx.query('delete from credits where article_id = $1', [id]);
  // An article that retention deleted a moment ago leaves a plain credit.
  await tx.query(
    `insert into credits (article_id, position, credited_id, title, url, source_name)
     select $1, position, (select id from articles where id = (c ->> 'creditedId')::bigint for key share),
       c ->> 'title', c ->> 'url', c ->> 'sourceName'
     from jsonb_array_elements($2) with ordinality as given (c, position)`,
    [id, JSON.stringify(credits)],
  );
}

/** For articles that the caller has been allowed to read. */
export async function creditsOfArticles(ctx: Context, articleIds: readonly string[]): Promise<Credit[][]> {
  const rows = await ctx.db.prepared<Credit & { articleId: string }>(
    `select article_id as "articleId", credited_id as "creditedId", title, url, source_name as "sourceName"
     from credits where article_id = any($1) order by position`,
    [articleIds],
  );
  return groupedBy(articleIds, rows, (row) => row.articleId);
}
