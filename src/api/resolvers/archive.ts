import { ask, browseArchive } from '../../discovery/archive/index.js';
import { findEntitiesById } from '../../pipeline/index.js';
import { pageSize } from '../../platform/index.js';
import { loadArticle, loadReadableArticles } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const archiveResolvers: Resolvers = {
  Query: {
    archive: (_, request, ctx) => browseArchive(ctx, request),
    ask: (_, request, ctx) => ask(ctx, request),
  },
  ArchiveCell: {
    entity: ({ entityId }, _, ctx) => (entityId ? load(ctx, findEntitiesById, entityId) : null),
    articleCount: ({ articleIds }) => articleIds.length,
    articles: ({ articleIds }, request, ctx, info) =>
      loadReadableArticles(ctx, articleIds.slice(0, pageSize(request)), info),
  },
  Answer: {
    entity: ({ entityId }, _, ctx) => (entityId ? load(ctx, findEntitiesById, entityId) : null),
    article: ({ articleId }, _, ctx, info) => loadArticle(ctx, articleId, info),
  },
};
