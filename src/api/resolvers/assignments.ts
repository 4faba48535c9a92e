import { can } from '../../accounts/index.js';
import { findCategories } from '../../pipeline/index.js';
import * as assignments from '../../newsroom/assignments/index.js';
import { findDigests } from '../../newsroom/digests/index.js';
import { load, required, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

function profilesById(
  ctx: ApiContext,
  ids: readonly string[],
): Promise<(assignments.AuthorProfile | null)[]> {
  return assignments.findProfiles(ctx.db, ids);
}

const parties: Resolvers['ProposedAssignment'] = {
  digest: ({ digestId }, _, ctx) => required('digest', digestId, load(ctx, findDigests, digestId)),
  author: ({ authorId }, _, ctx) => required('user', authorId, loadUser(ctx, authorId)),
};

export const assignmentResolvers: Resolvers = {
  Query: {
    assignments: (_, request, ctx) => assignments.listAssignments(ctx, request),
    assignment: (_, { id }, ctx) => load(ctx, assignments.findAssignments, id),
    authors: (_, __, ctx) => assignments.listAuthors(ctx),
    distributionPreview: (_, __, ctx) => assignments.previewDistribution(ctx),
    distributionSettings: (_, __, ctx) => assignments.distributionSettings(ctx),
  },
  Mutation: {
    assignDigest: (_, input, ctx) => assignments.assignDigest(ctx, input),
    distributeDigests: (_, { previewed }, ctx) => assignments.distributeDigests(ctx, previewed),
    acceptAssignment: (_, { id }, ctx) => assignments.answerAssignment(ctx, id, 'ACCEPTED'),
    declineAssignment: (_, { id }, ctx) => assignments.answerAssignment(ctx, id, 'DECLINED'),
    completeAssignment: (_, { id }, ctx) => assignments.answerAssignment(ctx, id, 'COMPLETED'),
    withdrawAssignment: (_, { id }, ctx) => assignments.withdrawAssignment(ctx, id),
    updateAuthorProfile: (_, { authorId, input }, ctx) =>
      assignments.updateAuthorProfile(ctx, authorId, input),
    updateDistributionSettings: (_, { input }, ctx) => assignments.updateDistributionSettings(ctx, input),
  },
  Assignment: parties,
  ProposedAssignment: parties,
  AuthorProfile: {
    user: ({ id }, _, ctx) => required('user', id, loadUser(ctx, id)),
    categories: ({ categoryIds }, _, ctx) =>
      categoryIds.map((id) => required('category', id, load(ctx, findCategories, id))),
  },
  Digest: {
    assignment: (digest, _, ctx) => load(ctx, assignments.assignmentsOfDigests, digest.id),
  },
  Article: {
    assignment: (article, _, ctx) => load(ctx, assignments.assignmentsOfArticles, article.id),
  },
  User: {
    rating: async (user, _, ctx) =>
      can(user, 'write articles') ? ((await load(ctx, profilesById, user.id))?.rating ?? null) : null,
    authorProfile: (user, _, ctx) =>
      can(user, 'write articles') && assignments.maySeeWorkOf(ctx.actor, user.id)
        ? load(ctx, profilesById, user.id)
        : null,
  },
};
