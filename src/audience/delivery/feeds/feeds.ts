import { z } from 'zod';
import { VISITOR } from '../../../accounts/index.js';
import { listArticles } from '../../../articles/index.js';
import { checkInput, daysAgo, siteUrl, type Context } from '../../../platform/index.js';
import type { ServedFeed } from '../../../text/feeds/write-feed.js';
import { searchArticles } from '../../search/index.js';
import { describeInterest, interestSchema, type Interest } from '../interest.js';
import { readOutgoing } from '../outgoing-articles.js';

const SEARCHED_DAYS = [1, 7, 30, 365, null];
const MAX_HITS = 500;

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
  if (!query) return (await listArticles(ctx, { filter, first: limit }, [])).nodes.map(({ id }) => id);
  // A search gives the best and a feed wants the newest, so the search looks back only as far as it must.
  let hits: { id: string; listedAt: Date }[] = [];
  for (const days of SEARCHED_DAYS) {
    const from = days === null ? null : daysAgo(ctx, days);
    const page = await searchArticles(ctx, { query, filter: { ...filter, from }, first: MAX_HITS }, [
      'listedAt',
    ]);
    hits = [...new Map([...hits, ...page.nodes].map((hit) => [hit.id, hit])).values()];
    if (hits.length >= limit) break;
  }
  hits.sort(
    (one, other) => other.listedAt.getTime() - one.listedAt.getTime() || Number(other.id) - Number(one.id),
  );
  return hits.slice(0, limit).map(({ id }) => id);
}
