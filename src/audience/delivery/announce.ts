// Tells webhooks and live updates what has happened, within the transaction that makes it happen.
import { chunk } from 'es-toolkit/array';
import type { Arrival } from '../../pipeline/index.js';
import { defineEvent, notify, queueDeliveries, type Transaction } from '../../platform/index.js';
import { recipientOf } from './webhooks/hold-calls.js';
import type { EventType, Webhook } from './webhooks/webhook.entity.js';

// Also keeps a notification under PostgreSQL's 8,000 bytes.
const ARTICLES_PER_ANNOUNCEMENT = 100;

export const EVENTS_CHANNEL = 'gleaner_events';
export const ARRIVALS_CHANNEL = 'gleaner_arrivals';

/** Ids and little else. Articles are read when it is sent, with the receiver's rights. */
interface EventData {
  articleId?: string;
  articleIds?: string[];
  authorId?: string | null;
  sourceId?: string;
  digestId?: string;
  assignmentId?: string;
  periodicalId?: string;
  commentId?: string;
  orderId?: string;
  status?: string;
}

export interface Announcement {
  type: EventType;
  /** ISO 8601. */
  at: string;
  data: EventData;
}

export type WebhookCall = Announcement & { webhookId: string };

/** As a receiver sees it: `article.published`. */
export function wireName(type: EventType): string {
  return type.toLowerCase().replace('_', '.');
}

async function announce(
  tx: Transaction,
  type: EventType,
  events: EventData[],
  { isPrivate = false, isKnownToStaff = false } = {},
): Promise<void> {
  if (events.length === 0) return;
  const at = new Date().toISOString();
  const announcements = events.map((data): Announcement => ({ type, at, data }));
  if (!isKnownToStaff) await notify(tx, EVENTS_CHANNEL, announcements);
  const webhooks = await tx.prepared<Pick<Webhook, 'id' | 'url' | 'heldUntil'>>(
    `select id, url, held_until as "heldUntil" from webhooks where $1 = any(events) and disabled_reason is null
       and case when include_private then not $3 else not $2 end`,
    [type, isPrivate, isKnownToStaff],
  );
  const parcels = webhooks.flatMap((webhook) =>
    announcements.map((announcement) => ({
      recipient: recipientOf(webhook),
      subject: wireName(type),
      content: { ...announcement, webhookId: webhook.id },
      notBefore: webhook.heldUntil,
    })),
  );
  await queueDeliveries<WebhookCall>(tx, 'WEBHOOK', parcels);
}

/** For `app/background.ts`: announces an event whose payload is already what receivers are told. */
export function announcing(
  type: EventType,
): (tx: Transaction, data: EventData | EventData[]) => Promise<void> {
  return (tx, data) => announce(tx, type, [data].flat());
}

export const subscriptionsDue = defineEvent<object>('mail subscriptions due');

export async function announceArrivals(tx: Transaction, arrived: Arrival[]): Promise<void> {
  await tx.emit(subscriptionsDue, {}, { key: 'next' });
  for (const isKnownToStaff of [false, true]) {
    const articles = arrived.filter((article) => article.isKnownToStaff === isKnownToStaff);
    if (articles.length === 0) continue;
    const batches = inBatches(articles).map((batch) => ({ ...batch, isKnownToStaff }));
    await notify(tx, ARRIVALS_CHANNEL, batches);
    for (const isPrivate of [false, true]) {
      const gathered = articles.filter(({ isWritten, isPublic }) => !isWritten && isPublic !== isPrivate);
      await announce(tx, 'ARTICLES_GATHERED', inBatches(gathered), { isPrivate, isKnownToStaff });
    }
  }
}

function inBatches(articles: { id: string }[]): { articleIds: string[] }[] {
  const ids = articles.map(({ id }) => id);
  return chunk(ids, ARTICLES_PER_ANNOUNCEMENT).map((articleIds) => ({ articleIds }));
}
