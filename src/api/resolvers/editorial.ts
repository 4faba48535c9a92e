import type { GraphQLResolveInfo } from 'graphql';
import { requireArticle, type ArticleView } from '../../articles/index.js';
import * as editorial from '../../newsroom/editorial/index.js';
import { loadArticle, selectedColumns } from '../graphql/article-selection.js';
import { load, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';
import { htmlWithImages } from './media.js';

/** The article as a mutation has left it. */
export function reread(ctx: ApiContext, id: string, info: GraphQLResolveInfo): Promise<ArticleView> {
  return requireArticle(ctx, id, selectedColumns(info));
}

export const editorialResolvers: Resolvers = {
  Query: {
    articleBySlug: (_, { slug }, ctx, info) => editorial.findArticleBySlug(ctx, slug, selectedColumns(info)),
    articlePreview: (_, { link }, ctx) => editorial.requirePreview(ctx, link),
    trash: (_, request, ctx) => editorial.listTrash(ctx, request),
  },
  Mutation: {
    createArticle: (_, { input }, ctx, info) =>
      editorial.createArticle(ctx, input).then((id) => reread(ctx, id, info)),
    updateArticle: (_, { id, input }, ctx, info) =>
      editorial.updateArticle(ctx, id, input).then(() => reread(ctx, id, info)),
    trashArticle: (_, { id }, ctx) => editorial.trashArticle(ctx, id),
    restoreArticle: (_, { id }, ctx, info) =>
      editorial.restoreArticle(ctx, id).then(() => reread(ctx, id, info)),
    purgeArticle: (_, { id }, ctx) => editorial.purgeArticle(ctx, id).then(() => id),
    createPreviewLink: (_, { articleId, ...input }, ctx) =>
      editorial.createPreviewLink(ctx, articleId, input),
    revokePreviewLink: (_, { id }, ctx) => editorial.revokePreviewLink(ctx, id).then(() => id),
  },
  Article: {
    credits: ({ id }, _, ctx) => load(ctx, editorial.creditsOfArticles, id),
    previewLinks: ({ id }, _, ctx) => load(ctx, editorial.previewLinksOfArticles, id),
  },
  Credit: {
    article: ({ creditedId }, _, ctx, info) => (creditedId ? loadArticle(ctx, creditedId, info) : null),
  },
  PreviewLink: {
    url: async (link, _, ctx) => ctx.publicUrl() + (await editorial.previewPathOf(ctx, link)),
  },
  ArticlePreview: {
    html: (article, _, ctx) => htmlWithImages(ctx, article),
  },
  TrashedArticle: {
    author: ({ authorId }, _, ctx) => loadUser(ctx, authorId),
    trashedBy: ({ trashedById }, _, ctx) => loadUser(ctx, trashedById),
  },
};
