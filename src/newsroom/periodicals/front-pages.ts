// What the front pages of crawled sites add to an issue: their choice of stories, their order and their headlines.
import { DateTime } from 'luxon';
import type { Context } from '../../platform/index.js';
import { findFrontPages, findLinkedArticles } from '../../intake/index.js';

export interface SiteFront {
  title: string | null;
  /** In the page's order. */
  teasers: { articleId: string; headline: string }[];
}

interface Sourced {
  id: string;
  sourceId: string | null;
}

interface Dated {
  date: string;
  timeZone: string;
  createdAt: Date;
}

/** The front pages of the issue's day, cut down to the teasers of these articles. */
export async function readSiteFronts(ctx: Context, issue: Dated, articles: Sourced[]): Promise<SiteFront[]> {
  const endOfDay = DateTime.fromISO(issue.date, { zone: issue.timeZone }).endOf('day').toMillis();
  const on = new Date(Math.min(endOfDay, issue.createdAt.getTime()));
  const sourceIds = new Set(articles.flatMap(({ sourceId }) => sourceId ?? []));
  const requests = [...sourceIds].map((sourceId) => ({ sourceId, on }));
  const unplaced = new Set(articles.map(({ id }) => id));
  const fronts: SiteFront[] = [];
  for (const page of (await findFrontPages(ctx, requests)).flat()) {
    const linked = await findLinkedArticles(ctx, page.teasers);
    const teasers = page.teasers.flatMap(({ headline }, at) => {
      const articleId = linked[at];
      return articleId && unplaced.delete(articleId) ? { articleId, headline } : [];
    });
    if (teasers.length > 0) fronts.push({ title: page.title, teasers });
  }
  return fronts;
}

/** Each source keeps its places in the list, and fills them first with its front page's stories, in that order. */
export function inFrontPageOrder<Article extends Sourced>(
  articles: Article[],
  fronts: SiteFront[],
): Article[] {
  const ranks = new Map(fronts.flatMap(({ teasers }) => teasers).map(({ articleId }, at) => [articleId, at]));
  const rankOf = ({ id }: Article): number => ranks.get(id) ?? ranks.size;
  const waiting = new Map<string | null, Article[]>();
  for (const article of articles.toSorted((one, other) => rankOf(one) - rankOf(other))) {
    const ofSource = waiting.get(article.sourceId) ?? [];
    ofSource.push(article);
    waiting.set(article.sourceId, ofSource);
  }
  return articles.flatMap(({ sourceId }) => waiting.get(sourceId)?.shift() ?? []);
}
