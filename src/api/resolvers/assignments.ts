import { can } from '../../accounts/index.js';
import { findCategories } from '../../pipeline/index.js';
import {
  answerAssignment,
  assignDigest,
  assignmentsOfArticles,
  assignmentsOfDigests,
  distributeDigests,
  distributionSettings,
  findAssignments,
  findProfiles,
  listAssignments,
  listAuthors,
  oversees,
  previewDistribution,
  updateAuthorProfile,
  updateDistributionSettings,
  withdrawAssignment,
  type AuthorProfile,
} from '../../newsroom/assignments/index.js';
import { findDigests } from '../../newsroom/digests/index.js';
import { load, required, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

function profilesById(ctx: ApiContext, ids: readonly string[]): Promise<(AuthorProfile | null)[]> {
  return findProfiles(ctx.db, ids);
}

const parties: Resolvers['ProposedAssignment'] = {
  digest: ({ digestId }, _, ctx) => required('digest', digestId, load(ctx, findDigests, digestId)),
  author: ({ authorId }, _, ctx) => required('user', authorId, loadUser(ctx, authorId)),
};

export const assignmentResolvers: Resolvers = {
  Query: {
    assignments: (_, request, ctx) => listAssignments(ctx, request),
    assignment: (_, { id }, ctx) => load(ctx, findAssignments, id),
    authors: (_, __, ctx) => listAuthors(ctx),
    distributionPreview: (_, __, ctx) => previewDistribution(ctx),
    distributionSettings: (_, __, ctx) => distributionSettings(ctx),
  },
  Mutation: {
    assignDigest: (_, input, ctx) => assignDigest(ctx, input),
    distributeDigests: (_, { previewed }, ctx) => distributeDigests(ctx, previewed),
    acceptAssignment: (_, { id }, ctx) => answerAssignment(ctx, id, 'ACCEPTED'),
    declineAssignment: (_, { id }, ctx) => answerAssignment(ctx, id, 'DECLINED'),
    completeAssignment: (_, { id }, ctx) => answerAssignment(ctx, id, 'COMPLETED'),
    withdrawAssignment: (_, { id }, ctx) => withdrawAssignment(ctx, id),
    updateAuthorProfile: (_, { authorId, input }, ctx) => updateAuthorProfile(ctx, authorId, input),
    updateDistributionSettings: (_, { input }, ctx) => updateDistributionSettings(ctx, input),
  },
  Assignment: parties,
  ProposedAssignment: parties,
  AuthorProfile: {
    user: ({ id }, _, ctx) => required('user', id, loadUser(ctx, id)),
    categories: ({ categoryIds }, _, ctx) =>
      categoryIds.map((id) => required('category', id, load(ctx, findCategories, id))),
  },
  Digest: {
    assignment: (digest, _, ctx) => load(ctx, assignmentsOfDigests, digest.id),
  },
  Article: {
    assignment: (article, _, ctx) => load(ctx, assignmentsOfArticles, article.id),
  },
  User: {
    rating: async (user, _, ctx) =>
      can(user, 'write articles') ? ((await load(ctx, profilesById, user.id))?.rating ?? null) : null,
    authorProfile: (user, _, ctx) =>
      can(user, 'write articles') && oversees(ctx.actor, user.id) ? load(ctx, profilesById, user.id) : null,
  },
};
