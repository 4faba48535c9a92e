import { defineEntity, holding, idColumn, referenceTo, type RowOf } from '../../../platform/index.js';

export const EVENT_TYPES = [
  'ARTICLE_PUBLISHED',
  'ARTICLE_UNPUBLISHED',
  'ARTICLE_STATUS_CHANGED',
  'ARTICLES_GATHERED',
  'SOURCE_FAILING',
  'SOURCE_RECOVERED',
  'DIGEST_MADE',
  'ASSIGNMENT_OFFERED',
  'ASSIGNMENT_CHANGED',
  'PERIODICAL_MADE',
  'COMMENT_HELD',
  'ORDER_PLACED',
  'ORDER_PAID',
] as const;

export type EventType = (typeof EVENT_TYPES)[number];

export const WebhookEntity = defineEntity({
  name: 'Webhook',
  tableName: 'webhooks',
  columns: {
    id: idColumn,
    url: { type: 'text' },
    events: holding<EventType[]>({ type: 'text', array: true }),
    /** Whether it reads articles as staff do, and not as a visitor. */
    includePrivate: { type: 'boolean' },
    /** Encrypted. */
    secret: { type: 'text' },
    /** Null while it is enabled. */
    disabledReason: { type: 'text', nullable: true },
    /** The receiver has asked for no calls before this. */
    heldUntil: { type: 'timestamptz', nullable: true },
    /** The admin who last gave it its address or enabled it. */
    ownerId: referenceTo('User', 'SET NULL'),
    createdAt: { type: 'timestamptz' },
  },
});

export type Webhook = RowOf<typeof WebhookEntity>;
