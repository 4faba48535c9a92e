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
import { findSourceLabels } from '../../intake/index.js';

const MAX_CREDITS = 200;
// As long as a gathered article's, so that a credit copied from one can be sent back.
const MAX_LINE_LENGTH = 2000;
const MAX_LINK_LENGTH = 8000;

/** Its words are a copy, so that showing it to readers shows nothing else of a private article. */
export interface Credit {
  creditedId: string | null;
  title: string;
  url: string | null;
  sourceName: string | null;
}

const line = z.string().transform(toSingleLine).pipe(shortText(MAX_LINE_LENGTH));
const link = z
  .string()
  .max(MAX_LINK_LENGTH)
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

/**
 * Fills what the author left out from the credited article. An explicit null leaves a link or a name out. If that
 * article has been deleted or withdrawn, the words come from the earlier credit in article `id`, if there is one.
 */
export async function completeCredits(
  ctx: Context,
  id: string | null,
  given: z.infer<typeof creditsSchema>,
): Promise<Credit[]> {
  const ids = given.map(({ articleId }) => articleId ?? '');
  const articles = await findArticles(ctx, ids, ['title', 'url', 'sourceId', 'status', 'publishedAt']);
  const sourceIds = articles.flatMap((article) => article?.sourceId ?? []);
  const sources = await findSourceLabels(ctx, sourceIds);
  const names = new Map(sources.map((source) => [source?.id, source?.name]));
  const recorded = await ctx.db.query<Credit>(
    `select named_id as "creditedId", title, url, source_name as "sourceName"
     from credits where article_id = $1 and named_id is not null`,
    [id],
  );

  function wordsOf(articleId: string, article: (typeof articles)[number] | undefined): Credit | undefined {
    const earlier = recorded.find(({ creditedId }) => creditedId === articleId);
    if (!article) return earlier;
    if (isReleased(article.status)) {
      const sourceName = names.get(article.sourceId ?? '') ?? earlier?.sourceName ?? null;
      return { creditedId: article.id, title: article.title || 'Untitled', url: article.url, sourceName };
    }
    if (article.publishedAt !== null) return earlier;
    throw new Refusal('CONFLICT', `Article ${article.id} cannot be credited before it is published.`);
  }

  return given.map(({ articleId, url, sourceName, ...credit }, index) => {
    const known = articleId == null ? undefined : wordsOf(articleId, articles[index]);
    const title = credit.title ?? known?.title;
    if (title === undefined) throw notFound('article', articleId ?? '');
    return {
      creditedId: known?.creditedId ?? null,
      title,
      url: url === undefined ? (known?.url ?? null) : url,
      sourceName: sourceName === undefined ? (known?.sourceName ?? null) : sourceName,
    };
  });
}

export async function setCredits(tx: Queryable, id: string, credits: Credit[]): Promise<void> {
  await tx.query('delete from credits where article_id = $1', [id]);
  // An article that has been deleted leaves a plain credit.
  await tx.query(
    `insert into credits (article_id, position, named_id, credited_id, title, url, source_name)
     select $1, position, (c ->> 'creditedId')::bigint,
       (select id from articles where id = (c ->> 'creditedId')::bigint for key share),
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
