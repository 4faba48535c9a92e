import { can } from '../../accounts/index.js';
import {
  rateArticle,
  ratingPartsOfAuthors,
  recordView,
  starsOfArticles,
  viewsOfArticles,
} from '../../audience/statistics/index.js';
import { oversees } from '../../newsroom/assignments/index.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { reread } from './editorial.js';

export const statisticsResolvers: Resolvers = {
  Mutation: {
    rateArticle: (_, { id, stars }, ctx, info) =>
      rateArticle(ctx, id, stars).then(() => reread(ctx, id, info)),
    recordView: (_, input, ctx) => recordView(ctx, input, ctx.clientAddress()),
  },
  Article: {
    stars: (article, _, ctx) => load(ctx, starsOfArticles, article.id),
    views: (article, _, ctx) => load(ctx, viewsOfArticles, article.id),
  },
  User: {
    ratingParts: (user, _, ctx) =>
      can(user, 'write articles') && oversees(ctx.actor, user.id)
        ? load(ctx, ratingPartsOfAuthors, user.id)
        : null,
  },
};
