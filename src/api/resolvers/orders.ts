import { requireUserId } from '../../accounts/index.js';
import { CURRENCIES, decimalsOf, formatMoney } from '../../articles/index.js';
import * as orders from '../../audience/orders/index.js';
import { findIdBySlug, findKeptCopies } from '../../newsroom/editorial/index.js';
import { arePaidFor, findPeriodicals } from '../../newsroom/periodicals/index.js';
import { isId } from '../../platform/index.js';
import { loadArticle } from '../graphql/article-selection.js';
import { load } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';
import { reread } from './editorial.js';

export const orderResolvers: Resolvers = {
  Query: {
    orders: (_, request, ctx) => orders.listOrders(ctx, request),
    myOrders: (_, request, ctx) => orders.listOwnOrders(ctx, request),
    order: (_, { id }, ctx) => orders.findOrder(ctx, id),
    paymentMethods: (_, __, ctx) => orders.paymentMethods(ctx),
    currencies: () => CURRENCIES,
    async keptCopy(_, { articleId, slug }, ctx) {
      requireUserId(ctx.actor);
      const id = articleId ?? (slug ? await findIdBySlug(ctx.db, slug) : null);
      return id && isId(id) ? load(ctx, findKeptCopies, id) : null;
    },
  },
  Mutation: {
    setArticlePrice: (_, { id, ...input }, ctx, info) =>
      orders.setArticlePrice(ctx, id, input).then(() => reread(ctx, id, info)),
    setPeriodicalPrice: (_, { id, ...input }, ctx) => orders.setPeriodicalPrice(ctx, id, input),
    placeOrder: (_, { input }, ctx) =>
      orders.placeOrder(ctx, { ...input, returnUrl: input.returnUrl ?? ctx.publicUrl() }),
    cancelOrder: (_, { id }, ctx) => orders.cancelOrder(ctx, id),
    setPaymentInstructions: (_, { id, ...input }, ctx) => orders.setPaymentInstructions(ctx, id, input),
    markOrderPaid: (_, { id }, ctx) => orders.markOrderPaid(ctx, id),
    markOrderRefunded: (_, { id }, ctx) => orders.markOrderRefunded(ctx, id),
  },
  Article: {
    paywallTeaser: (article) => article.paywallTeaser?.text ?? null,
  },
  Periodical: {
    isLocked: async ({ id, price }, _, ctx) => price !== null && !(await load(ctx, arePaidFor, id)),
  },
  Money: {
    decimals: ({ currency }) => decimalsOf(currency),
    formatted: formatMoney,
  },
  Order: {
    price: ({ amount, currency }) => ({ amount, currency }),
    checkoutUrl: (order) => (order.status === 'PENDING' ? order.checkoutUrl : null),
    paymentInstructions: (order, _, ctx) => orders.paymentInstructionsOf(ctx, order),
    awaitsInstructions: (order, _, ctx) => orders.awaitsInstructions(ctx, order),
    buyer: (order, _, ctx) => loadUser(ctx, order.userId),
    article: ({ articleId }, _, ctx, info) => (articleId ? loadArticle(ctx, articleId, info) : null),
    keptCopy: ({ articleId }, _, ctx) => (articleId ? load(ctx, findKeptCopies, articleId) : null),
    periodical: ({ periodicalId }, _, ctx) =>
      periodicalId ? load(ctx, findPeriodicals, periodicalId) : null,
  },
};
