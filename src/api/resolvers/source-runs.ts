import { countDuplicates } from '../../intake/index.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';

export const sourceRunResolvers: Resolvers = {
  SourceRun: {
    status: (run) => (run.error === null ? 'SUCCEEDED' : 'FAILED'),
    stored: (run) => run.storedIds.length,
    duplicate: (run, _, ctx) => load(ctx, countDuplicates, run),
  },
};
