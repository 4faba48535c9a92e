import { addProxy, deleteProxy, listProxies, testProxy, updateProxy } from '../../intake/index.js';
import type { Resolvers } from '../types.generated.js';

export const proxyResolvers: Resolvers = {
  Query: {
    proxies: (_, __, ctx) => listProxies(ctx),
  },
  Mutation: {
    addProxy: (_, { input }, ctx) => addProxy(ctx, input),
    updateProxy: (_, { id, input }, ctx) => updateProxy(ctx, id, input),
    testProxy: (_, { id, url }, ctx) => testProxy(ctx, id, url),
    deleteProxy: (_, { id }, ctx) => deleteProxy(ctx, id).then(() => id),
  },
  Proxy: {
    hasPassword: (proxy) => proxy.sealedPassword !== null,
  },
};
