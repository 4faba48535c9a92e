import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../database/columns.js';

export type DeliveryKind = 'NOTICE' | 'SUBSCRIPTION' | 'DIGEST' | 'WEBHOOK';
export type DeliveryStatus = 'PENDING' | 'SENT' | 'SKIPPED' | 'FAILED';

export interface DeliveryAttempt {
  /** ISO 8601. */
  at: string;
  /** Why nothing was delivered; null on success. */
  fault: string | null;
}

/** One mail or one call of a webhook, from the moment it is queued. */
export interface Delivery<Content = unknown> {
  id: string;
  /** Names the message to its receiver, and stays the same over retries. */
  uuid: string;
  kind: DeliveryKind;
  /** An e-mail address or a URL. */
  recipient: string;
  /** The account with that e-mail address. Deleting it deletes its mail. */
  userId: string | null;
  subject: string;
  /** What the kind's courier needs. Null once a confidential message has gone. */
  content: Content | null;
  isConfidential: boolean;
  status: DeliveryStatus;
  /** Whether a sender has claimed it. `nextAttemptAt` is then the end of that sender's lease. */
  isSending: boolean;
  /** Tries since it was queued or replayed. */
  tries: number;
  attempts: DeliveryAttempt[];
  nextAttemptAt: Date | null;
  createdAt: Date;
}

export const DeliveryEntity = new EntitySchema<Delivery>({
  name: 'Delivery',
  tableName: 'deliveries',
  columns: {
    id: idColumn,
    uuid: { type: 'uuid' },
    kind: { type: 'text' },
    recipient: { type: 'text' },
    userId: { ...referenceTo('User', 'CASCADE'), nullable: true },
    subject: { type: 'text' },
    // Not jsonb, which refuses some strings that JSON allows. Attachments make it large, so lists leave it out.
    content: { type: 'json', nullable: true, select: false },
    isConfidential: { type: 'boolean' },
    status: { type: 'text' },
    isSending: { type: 'boolean', default: false },
    tries: { type: 'integer', default: 0 },
    attempts: { type: 'jsonb', default: [] },
    nextAttemptAt: { type: 'timestamptz', nullable: true },
    createdAt: { type: 'timestamptz' },
  },
  indices: [{ columns: ['userId'] }, { name: 'deliveries_due', synchronize: false }],
});
