import { defineEntity, holding, idColumn, referenceTo, type RowOf } from '../../../platform/index.js';
import type { Interest } from '../interest.js';

export const FREQUENCIES = ['AT_ONCE', 'DAILY', 'WEEKLY'] as const;

export const SubscriptionEntity = defineEntity({
  name: 'Subscription',
  tableName: 'subscriptions',
  columns: {
    id: idColumn,
    userId: referenceTo('User', 'CASCADE'),
    name: { type: 'text' },
    filter: holding<Omit<Interest, 'query'>>({ type: 'jsonb' }),
    query: { type: 'text', nullable: true },
    frequency: holding<(typeof FREQUENCIES)[number]>({ type: 'text' }),
    timeZone: { type: 'text' },
    hour: { type: 'integer' },
    /** 1 is Monday. */
    weekday: { type: 'integer' },
    paused: { type: 'boolean' },
    /** In its unsubscribe link. */
    token: { type: 'uuid', unique: true },
    /** The last arrival that it has dealt with. */
    coveredThrough: { type: 'bigint' },
    /** Why its last run could not look for news. */
    fault: { type: 'text', nullable: true },
    /** Null for `AT_ONCE`. */
    nextRunAt: { type: 'timestamptz', nullable: true },
    lastSentAt: { type: 'timestamptz', nullable: true },
    createdAt: { type: 'timestamptz' },
  },
  indices: [{ columns: ['userId'] }],
});

export type MailSubscription = RowOf<typeof SubscriptionEntity>;
export type Timing = Pick<MailSubscription, 'frequency' | 'timeZone' | 'hour' | 'weekday'>;
