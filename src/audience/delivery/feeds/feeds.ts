import { z } from 'zod';
import { VISITOR } from '../../../accounts/index.js';
import { listArticles } from '../../../articles/index.js';
import { checkInput, siteUrl, type Context } from '../../../platform/index.js';
import type { ServedFeed } from '../../../text/feeds/write-feed.js';
import { searchArticles } from '../../../discovery/search/index.js';
import { describeInterest, interestSchema, type Interest } from '../interest.js';
import { readOutgoing } from '../outgoing-articles.js';

const requestSchema = interestSchema
  // A topic is its owner's alone.
  .omit({ topicId: true })
  .extend({ limit: z.coerce.number().int().min(1).max(200).default(50) })
  .strict();

/** The newest public articles that match. A feed is the same for everyone, so it can be cached and passed on. */
export async function readFeed(caller: Context, path: string, query: URLSearchParams): Promise<ServedFeed> {
  const ctx = { ...caller, actor: VISITOR };
  const { limit, ...interest } = checkInput(requestSchema, Object.fromEntries(query));
  const title = await describeInterest(ctx, interest);
  const articles = await readOutgoing(ctx, await newestMatches(ctx, interest, limit));
  const homeUrl = siteUrl(ctx);
  const selfUrl = `${homeUrl}${path}${query.size > 0 ? '?' : ''}${query.toString()}`;
  return {
    id: selfUrl,
    selfUrl,
    homeUrl,
    title,
    updatedAt: new Date(Math.max(0, ...articles.map((article) => article.updatedAt.getTime()))),
    entries: articles.map((article) => ({ ...article, id: `${homeUrl}/articles/${article.id}` })),
  };
}

async function newestMatches(ctx: Context, { query, ...filter }: Interest, limit: number): Promise<string[]> {
  const page = query
    ? await searchArticles(ctx, { query, filter, order: 'DATE', first: limit }, [])
    : await listArticles(ctx, { filter, first: limit }, []);
  return page.nodes.map(({ id }) => id);
}
