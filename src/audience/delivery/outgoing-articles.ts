import { compact } from 'es-toolkit/array';
import { UserEntity } from '../../accounts/index.js';
import { addressMedia, findArticles, isReleased, type ArticleWith } from '../../articles/index.js';
import { briefOf } from '../../newsroom/digests/index.js';
import { findRows, siteUrl, type Context } from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { resolveWebLink } from '../../text/html/links.js';
import { moveImages } from '../../text/html/references.js';

/** What mail, feeds and webhooks say of an article. */
export interface OutgoingArticle {
  id: string;
  title: string;
  url: string;
  byline: string | null;
  summary: string;
  html: string;
  /** Whether `summary` and `html` hold only the teaser. */
  isLocked: boolean;
  language: string | null;
  categoryIds: string[];
  publishedAt: Date;
  updatedAt: Date;
}

const COLUMNS = [
  'status',
  'title',
  'slug',
  'url',
  'byline',
  'authorId',
  'summary',
  'html',
  'media',
  'isOpen',
  'isLocked',
  'language',
  'categoryIds',
  'publishedAt',
  'listedAt',
  'updatedAt',
] as const;

/** Where an article that has no address elsewhere is read. */
export function pageUrl(ctx: Context, { id, slug }: { id: string; slug?: string | null }): string {
  const template = ctx.config.articleUrl ?? `${siteUrl(ctx)}/articles/{id}`;
  return template.replaceAll('{id}', id).replaceAll('{slug}', encodeURIComponent(slug ?? id));
}

/** Those that the actor may read now, as the actor may read them, in the ids' order. Never a draft. */
export async function readOutgoing(ctx: Context, ids: string[]): Promise<OutgoingArticle[]> {
  const found = compact(await findArticles(ctx, ids, COLUMNS));
  const articles = found.filter(({ status }) => isReleased(status));
  const authorIds = articles.map((article) => article.authorId ?? '');
  const authors = authorIds.some(Boolean) ? await findRows(ctx.db, UserEntity, authorIds) : [];
  const bodies = await Promise.all(articles.map((article) => bodyOf(ctx, article)));
  return articles.map((article, position) => ({
    id: article.id,
    title: toSingleLine(article.title) || 'Untitled',
    url: resolveWebLink(article.url, null) ?? pageUrl(ctx, article),
    byline: article.byline ?? authors[position]?.name ?? null,
    summary: briefOf(article.summary ?? ''),
    html: bodies[position] ?? '',
    isLocked: article.isLocked,
    language: article.language,
    categoryIds: article.categoryIds,
    publishedAt: article.publishedAt ?? article.listedAt,
    updatedAt: article.updatedAt,
  }));
}

/** A written article's images are here. A gathered one keeps its source's addresses, which never expire. */
async function bodyOf(ctx: Context, article: ArticleWith<(typeof COLUMNS)[number]>): Promise<string> {
  if (article.status === 'GATHERED' || article.media.length === 0) return article.html;
  const media = await addressMedia(ctx, article, siteUrl(ctx));
  return moveImages(article.html, new Map(media.map((image) => [image.originalUrl, image.url])));
}
