import { countBy, uniqBy } from 'es-toolkit/array';
import { requireUserId } from '../../accounts/index.js';
import { IS_RELEASED, listArticles, type ArticleFilter } from '../../articles/index.js';
import { checkLimit, MAX_PAGE_SIZE, type Context, type Parameters } from '../../platform/index.js';
import type { Trait } from '../statistics/index.js';
import {
  activityOf,
  describeArticles,
  keyOf,
  weighInterests,
  type DescribedArticle,
  type ReaderInterest,
} from './interests.js';

const MAX_RECOMMENDATIONS = 50;
const MAX_REASONS = 3;
/** So many favourite categories, and as many entities, each bring their newest articles, however old. */
const FAVOURITES = 3;
const ARTICLES_PER_FAVOURITE = 100;

export interface Recommendation {
  articleId: string;
  because: Trait[];
}

/** Unread articles by the reader's interests, one for each story. With no interests known, the newest. */
export async function recommendArticles(
  ctx: Context,
  { limit }: { limit: number },
): Promise<Recommendation[]> {
  const size = checkLimit('limit', limit, MAX_RECOMMENDATIONS);
  const interests = await weighInterests(ctx);
  const candidates = await describeArticles(ctx, await findCandidates(ctx, [...interests.values()]));

  const best = uniqBy(
    rank(candidates, interests),
    ({ article }) => article.storyId ?? `article ${article.id}`,
  );
  return best.slice(0, size).map(({ article, because }) => ({ articleId: article.id, because }));
}

/** A trait counts for more the rarer it is, and for less in an article that has many. Disliked articles drop out. */
function rank(
  articles: DescribedArticle[],
  interests: Map<string, ReaderInterest>,
): { article: DescribedArticle; because: Trait[] }[] {
  const traits = articles.flatMap((article) => article.traits);
  const counts = countBy(traits, keyOf);
  function pullOf(trait: Trait): number {
    const rarity = Math.log(1 + articles.length / (counts[keyOf(trait)] ?? 1));
    return (interests.get(keyOf(trait))?.weight ?? 0) * rarity;
  }

  return articles
    .map((article) => {
      const pulls = article.traits
        .map((trait) => ({ trait, pull: pullOf(trait) }))
        .sort((a, b) => b.pull - a.pull);
      const score = pulls.reduce((sum, { pull }) => sum + pull, 0) / Math.sqrt(pulls.length + 1);
      const reasons = pulls.filter(({ pull }) => pull > 0).slice(0, MAX_REASONS);
      return { article, score, because: reasons.map(({ trait }) => trait) };
    })
    .filter(({ score }) => score >= 0)
    .sort((a, b) => b.score - a.score);
}

async function findCandidates(ctx: Context, interests: ReaderInterest[]): Promise<string[]> {
  const userId = requireUserId(ctx.actor);
  function isNewToReader(parameters: Parameters): string {
    const user = parameters.add(userId);
    return `${IS_RELEASED} and a.author_id is distinct from ${user}
      and coalesce(a.duplicate_of_id, a.id) not in (
        select coalesce(duplicate_of_id, id) from articles where id in (select article_id from (${activityOf(user)}) activity))`;
  }
  async function newest(filter: ArticleFilter, first: number): Promise<string[]> {
    const { nodes } = await listArticles(ctx, { first, filter: { ...filter, condition: isNewToReader } }, []);
    return nodes.map((article) => article.id);
  }
  const liked = interests.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  const favourites = (aspect: Trait['aspect']): string[] =>
    liked.flatMap(({ trait }) => (trait.aspect === aspect ? trait.value : [])).slice(0, FAVOURITES);

  const lists = await Promise.all([
    newest({}, MAX_PAGE_SIZE),
    ...favourites('CATEGORY').map((categoryId) => newest({ categoryId }, ARTICLES_PER_FAVOURITE)),
    ...favourites('ENTITY').map((entityId) => newest({ entityId }, ARTICLES_PER_FAVOURITE)),
  ]);
  return lists.flat();
}
