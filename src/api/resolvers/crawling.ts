import type { GraphQLResolveInfo } from 'graphql';
import type { ArticleView } from '../../articles/index.js';
import { findFrontPages, findLinkedArticles, findStoryLinks, type SourceLink } from '../../intake/index.js';
import { loadArticle } from '../graphql/article-selection.js';
import { load, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';

async function linkedArticle(
  link: SourceLink,
  _: unknown,
  ctx: ApiContext,
  info: GraphQLResolveInfo,
): Promise<ArticleView | null> {
  const id = await load(ctx, findLinkedArticles, link);
  return id === null ? null : loadArticle(ctx, id, info);
}

export const crawlingResolvers: Resolvers = {
  Source: {
    frontPages: ({ id }, { on }, ctx) => load(ctx, findFrontPages, { sourceId: id, on }),
  },
  Article: {
    teaser: async ({ id }, _, ctx) => (await load(ctx, findStoryLinks, id)).teaser,
    relatedLinks: async ({ id }, _, ctx) => (await load(ctx, findStoryLinks, id)).related,
  },
  Teaser: {
    related: ({ related, sourceId }) => related.map((link) => ({ ...link, sourceId })),
    article: linkedArticle,
  },
  RelatedLink: { article: linkedArticle },
};
