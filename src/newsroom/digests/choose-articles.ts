import {
  findArticles,
  isReleased,
  listedFor,
  type ArticleFilter,
  type Reader,
} from '../../articles/index.js';
import { notFound, Parameters, Refusal } from '../../platform/index.js';
import { latestOfEachStory } from '../../pipeline/index.js';
import { MAX_ENTRIES } from './entries.js';

export interface ArticleChoice {
  articleIds?: string[] | null;
  filter?: ArticleFilter | null;
  /** How many of the filter's newest stories to take. */
  limit?: number | null;
}

interface Chosen {
  id: string;
  listedAt: Date;
  storyId: string | null;
}

/** The articles named by hand, in their order, then the filter's latest match in each other story, newest first. */
export async function chooseArticles(reader: Reader, choice: ArticleChoice): Promise<Chosen[]> {
  const named = await requireFinished(reader, choice.articleIds ?? []);
  const matches = choice.filter ? await findMatches(reader, choice.filter, choice.limit) : [];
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

function findMatches(reader: Reader, filter: ArticleFilter, limit?: number | null): Promise<Chosen[]> {
  const parameters = new Parameters();
  const matching = `${listedFor(reader.actor, filter, parameters)} and a.status in ('GATHERED', 'PUBLISHED')`;
  return reader.db.query(
    `select id, listed_at as "listedAt", story_id as "storyId" from ${latestOfEachStory(matching)} latest
     order by listed_at desc, id desc limit ${parameters.add(limit ?? MAX_ENTRIES + 1)}`,
    parameters.values,
  );
}
