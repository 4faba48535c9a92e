import { listJobs, retryJob } from '../../operations/index.js';
import type { Resolvers } from '../types.generated.js';

export const jobResolvers: Resolvers = {
  Query: {
    jobs: (_, request, ctx) => listJobs(ctx, request),
  },
  Mutation: {
    retryJob: (_, { id }, ctx) => retryJob(ctx, id),
  },
};
