import { can, type User } from '../../accounts/index.js';
import * as ratings from '../../audience/ratings/index.js';
import * as statistics from '../../audience/statistics/index.js';
import * as votes from '../../audience/votes/index.js';
import { maySeeWorkOf } from '../../newsroom/assignments/index.js';
import { load, required, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';
import { reread } from './editorial.js';

function maySeeRecordOf(ctx: ApiContext, user: User): boolean {
  return can(user, 'write articles') && maySeeWorkOf(ctx.actor, user.id);
}

export const statisticsResolvers: Resolvers = {
  Query: {
    statistics: (_, request, ctx) => statistics.readScope(ctx, request),
    ratingWeights: (_, __, ctx) => ratings.ratingWeights(ctx),
    moderatorRatings: (_, { period }, ctx) => ratings.moderatorRatings(ctx, period),
  },
  Mutation: {
    rateArticle: (_, { id, stars }, ctx, info) =>
      votes.rateArticle(ctx, id, stars).then(() => reread(ctx, id, info)),
    recordView: (_, input, ctx) => statistics.recordView(ctx, input, ctx.clientAddress()),
    setRatingWeights: (_, { input }, ctx) => ratings.setRatingWeights(ctx, input),
  },
  Article: {
    stars: (article, _, ctx) => load(ctx, votes.starsOfArticles, article.id),
    views: (article, _, ctx) => load(ctx, statistics.viewsOfArticles, article.id),
    rating: (article, _, ctx) => load(ctx, ratings.ratingsOfArticles, article.id),
  },
  User: {
    ratingParts: (user, _, ctx) =>
      maySeeRecordOf(ctx, user) ? load(ctx, ratings.ratingPartsOfAuthors, user.id) : null,
    ratingHistory: (user, { period }, ctx) =>
      maySeeRecordOf(ctx, user)
        ? load(ctx, ratings.ratingHistories, { id: user.id, ...statistics.readPeriod(ctx, period) })
        : null,
  },
  ModeratorRating: {
    user: ({ userId }, _, ctx) => required('user', userId, loadUser(ctx, userId)),
  },
};
