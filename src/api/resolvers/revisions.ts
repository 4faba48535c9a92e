import * as editorial from '../../newsroom/editorial/index.js';
import { load, required } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';
import { reread } from './editorial.js';
import { htmlWithImages } from './media.js';

export const revisionResolvers: Resolvers = {
  Query: {
    revisions: (_, request, ctx) => editorial.listRevisions(ctx, request),
    revisionDifference: (_, comparison, ctx) => editorial.compareRevisions(ctx, comparison),
  },
  Mutation: {
    restoreArticleRevision: (_, input, ctx, info) =>
      editorial.restoreRevision(ctx, input).then(() => reread(ctx, input.articleId, info)),
  },
  Article: {
    version: (article) => article.contentVersion,
    markdown: ({ id }, _, ctx) => load(ctx, editorial.findMarkdown, id),
  },
  Revision: {
    editor: ({ editorId }, _, ctx) => loadUser(ctx, editorId),
    markdown: async ({ id }, _, ctx) => (await load(ctx, editorial.findRevisionBodies, id))?.markdown ?? null,
    async html({ id }, _, ctx) {
      const body = await required('revision', id, load(ctx, editorial.findRevisionBodies, id));
      return htmlWithImages(ctx, { ...body, isOpen: false });
    },
  },
};
