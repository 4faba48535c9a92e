import { can } from '../../accounts/index.js';
import {
  accessHeadersOf,
  addSource,
  deleteSource,
  findRuns,
  findSourceLabel,
  healthOf,
  listAdapters,
  listSources,
  previewRules,
  previewSource,
  ProxyEntity,
  runSource,
  setSourcePaused,
  shownAddressOf,
  shownConfigOf,
  SourceEntity,
  updateSource,
  type Proxy,
  type Source,
  type SourceLabel,
} from '../../intake/index.js';
import { deleteArticle } from '../../moderation/index.js';
import { findRows } from '../../platform/index.js';
import { loadArticle } from '../graphql/article-selection.js';
import { load, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';

function sourcesById(ctx: ApiContext, ids: readonly string[]): Promise<(Source | null)[]> {
  return findRows(ctx.db, SourceEntity, ids);
}

function proxiesById(ctx: ApiContext, ids: readonly string[]): Promise<(Proxy | null)[]> {
  return findRows(ctx.db, ProxyEntity, ids);
}

/** A field that only moderators see. Articles carry just the source's label, so the rest may have to be loaded. */
function detail<Value>(read: (source: Source, ctx: ApiContext) => Value | Promise<Value>) {
  return async (parent: SourceLabel | Source, _: unknown, ctx: ApiContext): Promise<Value | null> => {
    if (!can(ctx.actor, 'monitor sources')) return null;
    const source = 'adapter' in parent ? parent : await load(ctx, sourcesById, parent.id);
    return source && read(source, ctx);
  };
}

export const sourceResolvers: Resolvers = {
  Query: {
    adapters: (_, __, ctx) => listAdapters(ctx),
    source: (_, { id }, ctx) => findSourceLabel(ctx, id),
    sources: (_, request, ctx) => listSources(ctx, request),
    previewSource: (_, { input }, ctx) => previewSource(ctx, input),
    previewRules: (_, request, ctx) => previewRules(ctx, request),
  },
  Mutation: {
    addSource: (_, { input }, ctx) => addSource(ctx, input),
    updateSource: (_, { id, input }, ctx) => updateSource(ctx, id, input),
    pauseSource: (_, { id }, ctx) => setSourcePaused(ctx, id, true),
    resumeSource: (_, { id }, ctx) => setSourcePaused(ctx, id, false),
    deleteSource: (_, { id, ...options }, ctx) => deleteSource(ctx, id, options).then(() => id),
    deleteArticle: (_, { id, evenIfBought }, ctx) =>
      deleteArticle(ctx, id, evenIfBought ?? false).then(() => id),
    runSource: (_, { id }, ctx) => runSource(ctx, id),
  },
  Article: {
    source: ({ sourceId, smallTablesVersion }, _, ctx) =>
      sourceId === null ? null : findSourceLabel(ctx, sourceId, smallTablesVersion),
  },
  RuleVerdict: {
    article: (verdict, _, ctx, info) => loadArticle(ctx, verdict.articleId, info),
  },
  Source: {
    adapter: detail((source) => source.adapter),
    url: detail((source, ctx) => shownAddressOf(ctx, source)),
    config: detail((source, ctx) => shownConfigOf(ctx, source)),
    accessHeaders: detail((source, ctx) => accessHeadersOf(ctx, source)),
    public: detail((source) => source.isPublic),
    proxy: detail(({ proxyId }, ctx) =>
      proxyId !== null && can(ctx.actor, 'manage proxies') ? load(ctx, proxiesById, proxyId) : null,
    ),
    rules: detail((source) => source.rules),
    keepImages: detail((source) => source.keepImages),
    retention: detail((source) => source.retention),
    schedule: detail((source) => source.schedule),
    paused: detail((source) => source.paused),
    nextRunAt: detail((source) => (source.paused ? null : source.nextRunAt)),
    health: detail((source, ctx) => healthOf(source, ctx.now())),
    lastRunAt: detail((source) => source.lastRunAt),
    lastError: detail((source) => source.lastError),
    failures: detail((source) => source.failures),
    failingSince: detail((source) => source.failingSince),
    lastNewItemAt: detail((source) => source.lastNewItemAt),
    quietAfterDays: detail((source) => source.quietAfterDays),
    createdAt: detail((source) => source.createdAt),
    runs: ({ id }, { first }, ctx) =>
      can(ctx.actor, 'monitor sources') ? load(ctx, findRuns, { sourceId: id, first }) : null,
  },
};
