import type { GraphQLResolveInfo } from 'graphql';
import * as delivery from '../../audience/delivery/index.js';
import { loadArticle } from '../graphql/article-selection.js';
import { required, type ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

export const deliveryResolvers: Resolvers = {
  Query: {
    mySubscriptions: (_, __, ctx) => delivery.listSubscriptions(ctx),
    receivesDigests: (_, __, ctx) => delivery.receivesDigests(ctx),
    digestAudienceCount: (_, mailing, ctx) => delivery.countAudience(ctx, mailing),
    digestMailing: (_, { digestId }, ctx) => delivery.readDigestMailing(ctx, digestId),
    webhooks: (_, __, ctx) => delivery.listWebhooks(ctx),
    deliveries: (_, request, ctx) => delivery.listDeliveries(ctx, request),
  },
  Mutation: {
    subscribe: (_, { input }, ctx) => delivery.subscribe(ctx, input),
    updateSubscription: (_, { id, input }, ctx) => delivery.updateSubscription(ctx, id, input),
    deleteSubscription: (_, { id }, ctx) => delivery.deleteSubscription(ctx, id).then(() => id),
    setReceivesDigests: (_, { wanted }, ctx) => delivery.setReceivesDigests(ctx, wanted),
    sendDigest: (_, mailing, ctx) => delivery.sendDigest(ctx, mailing),
    createWebhook: (_, { input }, ctx) => delivery.createWebhook(ctx, input),
    updateWebhook: (_, { id, input }, ctx) => delivery.updateWebhook(ctx, id, input),
    rotateWebhookSecret: (_, { id }, ctx) => delivery.rotateWebhookSecret(ctx, id),
    deleteWebhook: (_, { id }, ctx) => delivery.deleteWebhook(ctx, id).then(() => id),
    replayDelivery: (_, { id }, ctx) => delivery.replayDelivery(ctx, id),
    replayFailedDeliveries: (_, { kind }, ctx) => delivery.replayFailedDeliveries(ctx, kind),
  },
  Subscription: {
    articleAdded: {
      subscribe: (_, { interest }, ctx) => delivery.watchArticles(ctx, interest),
      resolve: (id: string, _: unknown, ctx: ApiContext, info: GraphQLResolveInfo) =>
        required('article', id, loadArticle(ctx, id, info)),
    },
    newsroomEvent: {
      subscribe: (_, { types }, ctx) => delivery.watchEvents(ctx, types),
      resolve: (event: delivery.Announcement) => ({ ...event, at: new Date(event.at) }),
    },
  },
  MailSubscription: {
    interest: ({ filter, query }) => ({ ...filter, query }),
    nextMailAt: ({ paused, nextRunAt }) => (paused ? null : nextRunAt),
  },
  Webhook: {
    enabled: (webhook) => webhook.disabledReason === null,
    owner: ({ ownerId }, _, ctx) => loadUser(ctx, ownerId),
  },
  Delivery: {
    fault: ({ attempts }) => attempts.at(-1)?.fault ?? null,
    attempts: ({ attempts }) => attempts.map(({ at, fault }) => ({ at: new Date(at), fault })),
  },
};
