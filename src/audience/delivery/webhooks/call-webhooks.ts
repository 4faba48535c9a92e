import { Webhook as Signer } from 'standardwebhooks';
import { VISITOR } from '../../../accounts/index.js';
import type { GatheringContext } from '../../../intake/index.js';
import {
  DAY_MS,
  Postponed,
  sendDueByRecipient,
  Undeliverable,
  type Actor,
  type ClaimedDelivery,
  type Context,
} from '../../../platform/index.js';
import { readRetryAt, type WebReply } from '../../../sources/index.js';
import { readOutgoing } from '../outgoing-articles.js';
import { wireName, type WebhookCall } from '../announce.js';
import { holdCalls, releaseCalls } from './hold-calls.js';
import { WebhookEntity, type Webhook } from './webhook.entity.js';

const STAFF: Actor = { role: 'AUTHOR', userId: null };
const GONE = 410;
/** With these, `Retry-After` speaks of the receiver and not of one call. */
const BUSY = [429, 503];
const LONGEST_PAUSE_MS = DAY_MS;

export function callWebhooks(ctx: GatheringContext): Promise<void> {
  return sendDueByRecipient(ctx, 'WEBHOOK', call);
}

async function call(ctx: GatheringContext, { uuid, content }: ClaimedDelivery<WebhookCall>): Promise<void> {
  const webhook = await ctx.db.manager.findOneBy(WebhookEntity, { id: content.webhookId });
  if (!webhook || webhook.disabledReason) {
    throw new Undeliverable('SKIPPED', 'The webhook is disabled or deleted.');
  }
  const data = await readData(ctx, webhook, content);
  const body = JSON.stringify({ type: wireName(content.type), timestamp: content.at, data });
  const [id, now] = [`msg_${uuid}`, ctx.now()];
  const reply = await ctx.connections.straight.connect(webhook.url, {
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
  if (reply.status < 200 || reply.status >= 300) return heedRefusal(ctx, webhook, reply);
  // An admin has tried it during a pause, and the receiver is back.
  if (webhook.heldUntil && webhook.heldUntil > now) {
    await ctx.transaction((tx) => releaseCalls(ctx, tx, webhook));
  }
}

async function heedRefusal(ctx: Context, webhook: Webhook, { status, headers }: WebReply): Promise<never> {
  const fault = `The receiver answered ${status}.`;
  if (status === GONE) {
    await ctx.db.manager.update(
      WebhookEntity,
      { id: webhook.id, url: webhook.url },
      { disabledReason: fault },
    );
    throw new Undeliverable('FAILED', fault);
  }
  const now = ctx.now();
  const asked = readRetryAt(headers['retry-after'], now);
  if (!asked || asked <= now) throw new Error(fault);
  const until = new Date(Math.min(asked.getTime(), now.getTime() + LONGEST_PAUSE_MS));
  if (BUSY.includes(status)) await ctx.transaction((tx) => holdCalls(tx, webhook, until));
  throw new Postponed(until, `${fault} It asked for a pause (Retry-After).`);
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
