import * as analysis from '../../pipeline/index.js';
import type { Resolvers } from '../types.generated.js';

export const vocabularyResolvers: Resolvers = {
  Query: {
    stopWords: (_, { language }, ctx) => analysis.listStopWords(ctx, language),
    dictionaryTerms: (_, request, ctx) => analysis.listDictionaryTerms(ctx, request),
  },
  Mutation: {
    addStopWords: (_, input, ctx) => analysis.addStopWords(ctx, input),
    removeStopWords: (_, input, ctx) => analysis.removeStopWords(ctx, input),
    createDictionaryTerm: (_, { input }, ctx) => analysis.saveDictionaryTerm(ctx, null, input),
    updateDictionaryTerm: (_, { id, input }, ctx) => analysis.saveDictionaryTerm(ctx, id, input),
    deleteDictionaryTerm: (_, { id }, ctx) => analysis.deleteDictionaryTerm(ctx, id),
    reanalyseArticles: (_, { filter }, ctx) => analysis.reanalyseArticles(ctx, filter),
  },
};
