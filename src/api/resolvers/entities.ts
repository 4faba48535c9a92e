import { listPositionOf, readListCursor } from '../../articles/index.js';
import * as analysis from '../../pipeline/index.js';
import { pageSize, toPage } from '../../platform/index.js';
import { loadReadableArticles } from '../graphql/article-selection.js';
import { load, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';

const counted = new WeakMap<analysis.Entity, Promise<analysis.EntityCounts>>();

/** `articles.totalCount` is asked for later than the other counts, too late to share their batch. */
function countsOf(ctx: ApiContext, entity: analysis.Entity): Promise<analysis.EntityCounts> {
  const counts = counted.get(entity) ?? load(ctx, analysis.countMentions, entity.id);
  counted.set(entity, counts);
  return counts;
}

export const entityResolvers: Resolvers = {
  Query: {
    entity: (_, { id }, ctx) => load(ctx, analysis.findEntitiesById, id),
    entityTypes: async (_, __, ctx) => [...(await analysis.readEntityTypes(ctx.db)).values()],
    gazetteer: (_, request, ctx) => analysis.listGazetteer(ctx, request),
    articlesAwaitingAnnotation: (_, __, ctx) => analysis.countAwaitingAnnotation(ctx),
  },
  Mutation: {
    createEntityType: (_, input, ctx) => analysis.createEntityType(ctx, input),
    deleteEntityType: (_, { name }, ctx) => analysis.deleteEntityType(ctx, name),
    addGazetteerEntry: (_, { input }, ctx) => analysis.addGazetteerEntry(ctx, input),
    updateGazetteerEntry: (_, { id, input }, ctx) => analysis.updateGazetteerEntry(ctx, id, input),
    deleteGazetteerEntry: (_, { id }, ctx) => analysis.deleteGazetteerEntry(ctx, id),
    importGazetteer: (_, { content }, ctx) =>
      analysis.importGazetteer(ctx, { name: 'content', open: () => [Buffer.from(content)] }, 'UTF-8'),
    tagPhrase: (_, tag, ctx) => analysis.tagPhrase(ctx, tag),
  },
  Article: {
    mentions: ({ id }, _, ctx) => load(ctx, analysis.findMentions, id),
    entities: ({ id }, _, ctx) => load(ctx, analysis.findEntitiesOfArticles, id),
  },
  EntityMention: {
    entity: (mention, _, ctx) => load(ctx, analysis.findMentionedEntities, mention),
  },
  Entity: {
    names: ({ id }, _, ctx) => load(ctx, analysis.findWrittenNames, id),
    articleCount: async (entity, _, ctx) => (await countsOf(ctx, entity)).articleCount,
    mentionCount: async (entity, _, ctx) => (await countsOf(ctx, entity)).mentionCount,
    async articles(entity, request, ctx, info) {
      const size = pageSize(request);
      const after = request.after ? readListCursor(request.after) : null;
      const listed = await load(ctx, analysis.findMentioning, { id: entity.id, size, after });
      const count = async (): Promise<number> => (await countsOf(ctx, entity)).articleCount;
      const page = toPage(listed, size, listPositionOf, count);
      const ids = page.nodes.map((article) => article.id);
      return { ...page, nodes: await loadReadableArticles(ctx, ids, info, 'nodes') };
    },
  },
};
