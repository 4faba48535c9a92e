import { column, defineEntity, idColumn, nullable, referenceTo, type RowOf } from '../database/columns.js';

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
    uuid: column('uuid'),
    kind: column<DeliveryKind>('text'),
    /** An e-mail address or a URL. */
    recipient: column('text'),
    /** The account with that e-mail address. Deleting it deletes its mail. */
    userId: nullable(referenceTo('User', 'CASCADE')),
    subject: column('text'),
    /** What the kind's courier needs. Null once a confidential message has gone. */
    // Not jsonb, which refuses some strings that JSON allows. Attachments make it large, so lists leave it out.
    content: nullable(column('json', { select: false })),
    isConfidential: column('boolean'),
    status: column<DeliveryStatus>('text'),
    isSending: column('boolean', { default: false }),
    /** The one that last claimed it. No other may take it while it is being sent. */
    sender: nullable(column('text')),
    /** Tries since it was queued or replayed. */
    tries: column('integer', { default: 0 }),
    attempts: column<DeliveryAttempt[]>('jsonb', { default: [] }),
    nextAttemptAt: nullable(column('timestamptz')),
    createdAt: column('timestamptz'),
  },
  indices: [{ columns: ['userId'] }, { name: 'deliveries_due', synchronize: false }],
});

export type Delivery = RowOf<typeof DeliveryEntity>;
