import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../../../platform/index.js';
import type { Interest } from '../interest.js';

export const FREQUENCIES = ['AT_ONCE', 'DAILY', 'WEEKLY'] as const;

export interface Timing {
  frequency: (typeof FREQUENCIES)[number];
  timeZone: string;
  hour: number;
  /** 1 is Monday. */
  weekday: number;
}

export interface MailSubscription extends Timing {
  id: string;
  userId: string;
  name: string;
  filter: Omit<Interest, 'query'>;
  query: string | null;
  paused: boolean;
  /** In its unsubscribe link. */
  token: string;
  /** The last arrival that it has dealt with. */
  coveredThrough: string;
  /** Why its last run could not look for news. */
  fault: string | null;
  /** Null for `AT_ONCE`. */
  nextRunAt: Date | null;
  lastSentAt: Date | null;
  createdAt: Date;
}

export const SubscriptionEntity = new EntitySchema<MailSubscription>({
  name: 'Subscription',
  tableName: 'subscriptions',
  columns: {
    id: idColumn,
    userId: referenceTo('User', 'CASCADE'),
    name: { type: 'text' },
    filter: { type: 'jsonb' },
    query: { type: 'text', nullable: true },
    frequency: { type: 'text' },
    timeZone: { type: 'text' },
    hour: { type: 'integer' },
    weekday: { type: 'integer' },
    paused: { type: 'boolean' },
    token: { type: 'uuid', unique: true },
    coveredThrough: { type: 'bigint' },
    fault: { type: 'text', nullable: true },
    nextRunAt: { type: 'timestamptz', nullable: true },
    lastSentAt: { type: 'timestamptz', nullable: true },
    createdAt: { type: 'timestamptz' },
  },
  indices: [{ columns: ['userId'] }],
});
