import {
  compareRevisions,
  findMarkdown,
  findRevisionBodies,
  listRevisions,
  restoreRevision,
} from '../../newsroom/editorial/index.js';
import { load, required } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';
import { reread } from './editorial.js';
import { htmlWithImages } from './media.js';

export const revisionResolvers: Resolvers = {
  Query: {
    revisions: (_, request, ctx) => listRevisions(ctx, request),
    revisionDifference: (_, comparison, ctx) => compareRevisions(ctx, comparison),
  },
  Mutation: {
    restoreArticleRevision: (_, input, ctx, info) =>
      restoreRevision(ctx, input).then(() => reread(ctx, input.articleId, info)),
  },
  Article: {
    version: (article) => article.contentVersion,
    markdown: ({ id }, _, ctx) => load(ctx, findMarkdown, id),
  },
  Revision: {
    editor: ({ editorId }, _, ctx) => loadUser(ctx, editorId),
    markdown: async ({ id }, _, ctx) => (await load(ctx, findRevisionBodies, id))?.markdown ?? null,
    async html({ id }, _, ctx) {
      const body = await required('revision', id, load(ctx, findRevisionBodies, id));
      return htmlWithImages(ctx, { ...body, isOpen: false });
    },
  },
};
