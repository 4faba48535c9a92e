import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../../../platform/index.js';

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

export interface Webhook {
  id: string;
  url: string;
  events: EventType[];
  /** Whether it reads articles as staff do, and not as a visitor. */
  includePrivate: boolean;
  /** Encrypted. */
  secret: string;
  /** Null while it is enabled. */
  disabledReason: string | null;
  /** The receiver has asked for no calls before this. */
  heldUntil: Date | null;
  /** The admin who last gave it its address or enabled it. */
  ownerId: string | null;
  createdAt: Date;
}

export const WebhookEntity = new EntitySchema<Webhook>({
  name: 'Webhook',
  tableName: 'webhooks',
  columns: {
    id: idColumn,
    url: { type: 'text' },
    events: { type: 'text', array: true },
    includePrivate: { type: 'boolean' },
    secret: { type: 'text' },
    disabledReason: { type: 'text', nullable: true },
    heldUntil: { type: 'timestamptz', nullable: true },
    ownerId: referenceTo('User', 'SET NULL'),
    createdAt: { type: 'timestamptz' },
  },
});
