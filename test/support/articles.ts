import { ArticleEntity, articlesChanged, type Article } from '../../src/articles/index.js';
import { textToHtml } from '../../src/text/html/escape.js';
import type { TestApp } from './app.js';

/** Stores and analyses gathered articles with no source behind them, and returns their ids. */
export async function givenArticles({ ctx }: TestApp, articles: Partial<Article>[]) {
  const now = ctx.now();
  const rows = articles.map(({ text = '', publishedAt = now, ...fields }) => ({
    origin: 'GATHERED' as const,
    status: 'GATHERED' as const,
    isPublic: true,
    title: 'Untitled',
    text,
    html: textToHtml(text),
    publishedAt,
    listedAt: publishedAt ?? now,
    createdAt: now,
    updatedAt: now,
    ...fields,
  }));
  const articleIds = (await ctx.db.manager.save(ArticleEntity, rows, { chunk: 500 })).map((row) => row.id);
  await ctx.runJobsNow(articlesChanged, { articleIds });
  return articleIds;
}
