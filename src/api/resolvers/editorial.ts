import type { GraphQLResolveInfo } from 'graphql';
import { requireArticle, type ArticleView } from '../../articles/index.js';
import {
  createArticle,
  createPreviewLink,
  creditsOfArticles,
  findArticleBySlug,
  listTrash,
  previewLinksOfArticles,
  previewPathOf,
  purgeArticle,
  requirePreview,
  restoreArticle,
  revokePreviewLink,
  trashArticle,
  updateArticle,
} from '../../newsroom/editorial/index.js';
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
    articleBySlug: (_, { slug }, ctx, info) => findArticleBySlug(ctx, slug, selectedColumns(info)),
    articlePreview: (_, { link }, ctx) => requirePreview(ctx, link),
    trash: (_, request, ctx) => listTrash(ctx, request),
  },
  Mutation: {
    createArticle: (_, { input }, ctx, info) => createArticle(ctx, input).then((id) => reread(ctx, id, info)),
    updateArticle: (_, { id, input }, ctx, info) =>
      updateArticle(ctx, id, input).then(() => reread(ctx, id, info)),
    trashArticle: (_, { id }, ctx) => trashArticle(ctx, id),
    restoreArticle: (_, { id }, ctx, info) => restoreArticle(ctx, id).then(() => reread(ctx, id, info)),
    purgeArticle: (_, { id }, ctx) => purgeArticle(ctx, id).then(() => id),
    createPreviewLink: (_, { articleId, ...input }, ctx) => createPreviewLink(ctx, articleId, input),
    revokePreviewLink: (_, { id }, ctx) => revokePreviewLink(ctx, id).then(() => id),
  },
  Article: {
    credits: ({ id }, _, ctx) => load(ctx, creditsOfArticles, id),
    previewLinks: ({ id }, _, ctx) => load(ctx, previewLinksOfArticles, id),
  },
  Credit: {
    article: ({ creditedId }, _, ctx, info) => (creditedId ? loadArticle(ctx, creditedId, info) : null),
  },
  PreviewLink: {
    url: async (link, _, ctx) => ctx.publicUrl() + (await previewPathOf(ctx, link)),
  },
  ArticlePreview: {
    html: (article, _, ctx) => htmlWithImages(ctx, article),
  },
  TrashedArticle: {
    author: ({ authorId }, _, ctx) => loadUser(ctx, authorId),
    trashedBy: ({ trashedById }, _, ctx) => loadUser(ctx, trashedById),
  },
};
