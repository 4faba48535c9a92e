import { findArticles, listedFor, type ArticleFilter, type Reader } from '../../articles/index.js';
import { notFound, Parameters, Refusal } from '../../platform/index.js';
import { MAX_ENTRIES } from './entries.js';

export interface ArticleChoice {
  articleIds?: string[] | null;
  filter?: ArticleFilter | null;
  /** How many of the filter's newest matches to take. */
  limit?: number | null;
}

interface Chosen {
  id: string;
  listedAt: Date;
}

/** The articles named by hand, in their order, then the filter's other matches, newest first. */
export async function chooseArticles(reader: Reader, choice: ArticleChoice): Promise<Chosen[]> {
  const named = await requireFinished(reader, choice.articleIds ?? []);
  const matches = choice.filter ? await findMatches(reader, choice.filter, choice.limit) : [];
  const chosen = new Map([...named, ...matches].map((article) => [article.id, article]));
  if (chosen.size > MAX_ENTRIES) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `A digest holds at most ${MAX_ENTRIES} articles. Narrow the filter, or take its newest with "limit".`,
    );
  }
  return [...chosen.values()];
}

async function requireFinished(reader: Reader, ids: string[]): Promise<Chosen[]> {
  const articles = await findArticles(reader, ids, ['status', 'listedAt']);
  return ids.map((id, position) => {
    const article = articles[position];
    if (!article) throw notFound('article', id);
    if (article.status === 'DRAFT' || article.status === 'SUBMITTED') {
      throw new Refusal('BAD_USER_INPUT', `Article ${id} is not published yet, so it cannot be in a digest.`);
    }
    return article;
  });
}

function findMatches(reader: Reader, filter: ArticleFilter, limit?: number | null): Promise<Chosen[]> {
  const parameters = new Parameters();
  return reader.db.query(
    `select a.id, a.listed_at as "listedAt" from articles a
     where ${listedFor(reader.actor, filter, parameters)} and a.status in ('GATHERED', 'PUBLISHED')
     order by a.listed_at desc, a.id desc limit ${parameters.add(limit ?? MAX_ENTRIES + 1)}`,
    parameters.values,
  );
}
