// What the front pages of crawled sites add to an issue: their choice of stories, their order and their headlines.
import { groupBy } from 'es-toolkit/array';
import { DateTime } from 'luxon';
import type { Context } from '../../platform/index.js';
import { findFrontPages, findLinkedArticles } from '../../intake/index.js';
import type { ArticleWith } from '../../articles/index.js';
import type { Issue } from './periodical.entity.js';

export interface SiteFront {
  title: string | null;
  /** In the page's order. */
  teasers: { articleId: string; headline: string }[];
}

type Sourced = ArticleWith<'sourceId'>;

/** The front pages of the issue's day, cut down to the teasers of these articles. */
export async function readSiteFronts(ctx: Context, issue: Issue, articles: Sourced[]): Promise<SiteFront[]> {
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
export function inFrontPageOrder(articles: Sourced[], fronts: SiteFront[]): Sourced[] {
  const ranks = new Map(fronts.flatMap(({ teasers }) => teasers).map(({ articleId }, at) => [articleId, at]));
  const rankOf = ({ id }: Sourced): number => ranks.get(id) ?? ranks.size;
  const ranked = articles.toSorted((one, other) => rankOf(one) - rankOf(other));
  const waiting = groupBy(ranked, ({ sourceId }) => sourceId ?? 'none');
  return articles.flatMap(({ sourceId }) => waiting[sourceId ?? 'none']?.shift() ?? []);
}
