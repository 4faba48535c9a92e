import { exportOntology, importOntologyText } from '../../import-export/index.js';
import type { Resolvers } from '../types.generated.js';

export const ontologyResolvers: Resolvers = {
  Query: {
    exportOntology: (_, { format }, ctx) => exportOntology(ctx, format),
  },
  Mutation: {
    importOntology: (_, { input }, ctx) => importOntologyText(ctx, input),
  },
};
