import { idColumn, referenceTo } from '../database/columns.js';
import { defineEntity, holding, type RowOf } from '../database/define-entity.js';

export type DeliveryKind = 'NOTICE' | 'SUBSCRIPTION' | 'DIGEST' | 'WEBHOOK';
export type DeliveryStatus = 'PENDING' | 'SENT' | 'SKIPPED' | 'FAILED';

export interface DeliveryAttempt {
  /** ISO 8601. */
  at: string;
  /** Why nothing was delivered; null on success. */
  fault: string | null;
}

/** One mail or one call of a webhook, from the moment it is queued. */
export const DeliveryEntity = defineEntity({
  name: 'Delivery',
  tableName: 'deliveries',
  columns: {
    id: idColumn,
    /** Names the message to its receiver, and stays the same over retries. */
    uuid: { type: 'uuid' },
    kind: holding<DeliveryKind>({ type: 'text' }),
    /** An e-mail address or a URL. */
    recipient: { type: 'text' },
    /** The account with that e-mail address. Deleting it deletes its mail. */
    userId: { ...referenceTo('User', 'CASCADE'), nullable: true },
    subject: { type: 'text' },
    /** What the kind's courier needs. Null once a confidential message has gone. */
    // Not jsonb, which refuses some strings that JSON allows. Attachments make it large, so lists leave it out.
    content: holding<unknown>({ type: 'json', nullable: true, select: false }),
    isConfidential: { type: 'boolean' },
    status: holding<DeliveryStatus>({ type: 'text' }),
    isSending: { type: 'boolean', default: false },
    /** The one that last claimed it. No other may take it while it is being sent. */
    sender: { type: 'text', nullable: true },
    /** Tries since it was queued or replayed. */
    tries: { type: 'integer', default: 0 },
    attempts: holding<DeliveryAttempt[]>({ type: 'jsonb', default: [] }),
    nextAttemptAt: { type: 'timestamptz', nullable: true },
    createdAt: { type: 'timestamptz' },
  },
  indices: [{ columns: ['userId'] }, { name: 'deliveries_due', synchronize: false }],
});

export type Delivery = RowOf<typeof DeliveryEntity>;
