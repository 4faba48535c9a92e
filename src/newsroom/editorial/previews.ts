import { z } from 'zod';
import { holderOfAddress, requirePermission, signPath } from '../../accounts/index.js';
import { selectList, type ArticleWith } from '../../articles/index.js';
import { checkInput, groupedBy, notFound, Parameters, Refusal, type Context } from '../../platform/index.js';
import { editableBy, lockEditable } from './lock-article.js';

const HOUR_MS = 3_600_000;
const MAX_LINKS_PER_ARTICLE = 50;
const lifetimeSchema = z.object({ hours: z.int().min(1).max(720).nullish() });
const DEFAULT_HOURS = 72;
const SHOWN = ['title', 'byline', 'language', 'html', 'media', 'isOpen'] as const;

export interface PreviewLink {
  id: string;
  expiresAt: Date;
}

export type Preview = ArticleWith<(typeof SHOWN)[number]>;

export function previewPathOf(ctx: Context, { id, expiresAt }: PreviewLink): Promise<string> {
  return signPath(ctx, `/preview/${id}`, expiresAt);
}

export async function createPreviewLink(
  ctx: Context,
  articleId: string,
  input: unknown,
): Promise<PreviewLink> {
  requirePermission(ctx.actor, 'write articles');
  const hours = checkInput(lifetimeSchema, input).hours ?? DEFAULT_HOURS;
  const now = ctx.now();
  return ctx.transaction(async (tx) => {
    await lockEditable(ctx.actor, tx, articleId, ['DRAFT', 'SUBMITTED', 'SCHEDULED']);
    await tx.query('delete from preview_links where article_id = $1 and expires_at <= $2', [articleId, now]);
    const [link] = await tx.query<PreviewLink>(
      `insert into preview_links (article_id, expires_at) select $1, $2
       where (select count(*) from preview_links where article_id = $1) < ${MAX_LINKS_PER_ARTICLE}
       returning id, expires_at as "expiresAt"`,
      [articleId, new Date(now.getTime() + hours * HOUR_MS)],
    );
    if (link) return link;
    throw new Refusal('CONFLICT', `An article may have ${MAX_LINKS_PER_ARTICLE} preview links. Revoke one.`);
  });
}

export async function revokePreviewLink(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'write articles');
  const parameters = new Parameters();
  const revoked = await ctx.db.query(
    `delete from preview_links l using articles a
     where l.id = ${parameters.addId(id)} and a.id = l.article_id and ${editableBy(ctx.actor, parameters)} returning 1`,
    parameters.values,
  );
  if (revoked.length === 0) throw notFound('preview link', id);
}

/** Those that still work. Empty for anybody but the article's author and moderators. */
export async function previewLinksOfArticles(ctx: Context, ids: readonly string[]): Promise<PreviewLink[][]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<PreviewLink & { articleId: string }>(
    `select l.id, l.expires_at as "expiresAt", a.id as "articleId"
     from preview_links l join articles a on a.id = l.article_id
     where a.id = any(${parameters.add(ids)}) and l.expires_at > ${parameters.add(ctx.now())}
       and ${editableBy(ctx.actor, parameters)} order by l.id`,
    parameters.values,
  );
  return groupedBy(ids, rows, (row) => row.articleId);
}

/** The article behind a link, whole or from its path on. The link stands in for visibility, not for payment. */
export async function requirePreview(ctx: Context, link: string): Promise<Preview> {
  const url = URL.parse(link, 'http://localhost');
  const [path, id] = /\/preview\/(\d+)$/.exec(url?.pathname ?? '') ?? [];
  if (url && path && id && (await holderOfAddress(ctx, path, url.searchParams))) {
    const parameters = new Parameters();
    const [preview] = await ctx.db.query<Preview>(
      `select ${selectList(SHOWN, ctx.actor, parameters)} from preview_links l join articles a on a.id = l.article_id
       where l.id = ${parameters.addId(id)}`,
      parameters.values,
    );
    if (preview) return preview;
  }
  throw new Refusal('NOT_FOUND', 'This preview link is wrong, has expired or was revoked.');
}
