import { ArticleEntity, markStale, type Article } from '../../src/articles/index.js';
import { runPipeline } from '../../src/pipeline/index.js';
import type { Context } from '../../src/platform/index.js';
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
  await sendThroughPipeline(ctx, articleIds);
  return articleIds;
}

/** For rows that a test has written itself. */
export async function sendThroughPipeline(ctx: Context, articleIds: string[]) {
  await markStale(ctx.db, articleIds, 'analyse');
  await runPipeline(ctx, articleIds);
}
