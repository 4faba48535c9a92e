import { Webhook as Signer } from 'standardwebhooks';
import { VISITOR } from '../../../accounts/index.js';
import type { GatheringContext } from '../../../newsroom/gathering/index.js';
import {
  sendDue,
  Undeliverable,
  type Actor,
  type ClaimedDelivery,
  type Context,
} from '../../../platform/index.js';
import { readOutgoing } from '../outgoing-articles.js';
import { wireName, type WebhookCall } from './announce.js';
import { WebhookEntity, type Webhook } from './webhook.entity.js';

const STAFF: Actor = { role: 'AUTHOR', userId: null };
const GONE = 410;

export function callWebhooks(ctx: GatheringContext): Promise<void> {
  return sendDue(ctx, 'WEBHOOK', call);
}

async function call(ctx: GatheringContext, { uuid, content }: ClaimedDelivery<WebhookCall>): Promise<void> {
  const webhook = await ctx.db.manager.findOneBy(WebhookEntity, { id: content.webhookId });
  if (!webhook || webhook.disabledReason) {
    throw new Undeliverable('SKIPPED', 'The webhook is disabled or deleted.');
  }
  const data = await readData(ctx, webhook, content);
  const body = JSON.stringify({ type: wireName(content.type), timestamp: content.at, data });
  const [id, now] = [`msg_${uuid}`, ctx.now()];
  const { status } = await ctx.connections.straight.connect(webhook.url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Signer(ctx.vault.decrypt(webhook.secret)).sign(id, now, body),
    },
    body,
    followRedirects: false,
    signal: ctx.stopping,
  });
  if (status >= 200 && status < 300) return;
  const fault = `The receiver answered ${status}.`;
  if (status !== GONE) throw new Error(fault);
  await ctx.db.manager.update(WebhookEntity, { id: webhook.id, url: webhook.url }, { disabledReason: fault });
  throw new Undeliverable('FAILED', fault);
}

async function readData(ctx: Context, webhook: Webhook, { type, data }: WebhookCall): Promise<object> {
  if (type !== 'ARTICLE_PUBLISHED' && type !== 'ARTICLES_GATHERED') return data;
  const receiver = { ...ctx, actor: webhook.includePrivate ? STAFF : VISITOR };
  const articles = await readOutgoing(receiver, data.articleIds ?? [data.articleId ?? '']);
  if (articles.length === 0) {
    throw new Undeliverable('SKIPPED', 'The receiver may no longer read its articles.');
  }
  if (type === 'ARTICLE_PUBLISHED') return { ...data, article: articles[0] };
  // A hundred bodies would be more than most receivers take.
  return { articles: articles.map((article) => ({ ...article, html: undefined })) };
}
