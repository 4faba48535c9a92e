import {
  findArticles,
  isReleased,
  releasedFor,
  type ArticleFilter,
  type ArticleWith,
  type Reader,
} from '../../articles/index.js';
import { notFound, Parameters, Refusal } from '../../platform/index.js';
import { latestOfEachStory } from '../../pipeline/index.js';
import { MAX_ENTRIES } from './digest.entity.js';

interface ArticleChoice {
  articleIds?: string[] | null;
  filter?: ArticleFilter | null;
  /** How many of the filter's newest stories to take. */
  limit?: number | null;
}

type Chosen = ArticleWith<'listedAt' | 'storyId'>;

/** SQL on `articles a`. A gathered article arrives when it is stored, and a written one when it is published. */
export const ARRIVED_AT = `case a.origin when 'GATHERED' then a.created_at else greatest(a.created_at, a.listed_at) end`;

/** The SQL condition on `articles a` for what arrived since a time, whatever its own date. */
export function hasArrivedSince(since: Date, parameters: Parameters): string {
  return `${ARRIVED_AT} >= ${parameters.add(since)}`;
}

/** The articles named by hand, in their order, then the filter's latest match in each other story, newest first. */
export async function chooseArticles(reader: Reader, choice: ArticleChoice): Promise<Chosen[]> {
  const named = await requireFinished(reader, choice.articleIds ?? []);
  const matches = choice.filter
    ? await findNewestStories(reader, choice.filter, choice.limit ?? MAX_ENTRIES + 1)
    : [];
  const covered = new Set(named.flatMap((article) => article.storyId ?? []));
  const added = matches.filter(({ storyId }) => storyId === null || !covered.has(storyId));
  const chosen = new Map([...named, ...added].map((article) => [article.id, article]));
  if (chosen.size > MAX_ENTRIES) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `A digest holds at most ${MAX_ENTRIES} articles. Narrow the filter, or take its newest with "limit".`,
    );
  }
  return [...chosen.values()];
}

async function requireFinished(reader: Reader, ids: string[]): Promise<Chosen[]> {
  const articles = await findArticles(reader, ids, ['status', 'listedAt', 'storyId']);
  return ids.map((id, position) => {
    const article = articles[position];
    if (!article) throw notFound('article', id);
    if (!isReleased(article.status)) {
      throw new Refusal('BAD_USER_INPUT', `Article ${id} is not published yet, so it cannot be in a digest.`);
    }
    return article;
  });
}

/** The filter's latest match in each story, newest first. */
export function findNewestStories(reader: Reader, filter: ArticleFilter, limit: number): Promise<Chosen[]> {
  const parameters = new Parameters();
  const matching = releasedFor(reader.actor, filter, parameters);
  return reader.db.query(
    `select id, listed_at as "listedAt", story_id as "storyId" from ${latestOfEachStory(matching)} latest
     order by listed_at desc, id desc limit ${parameters.add(limit)}`,
    parameters.values,
  );
}
