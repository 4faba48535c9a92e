import { EntitySchema } from 'typeorm';
import { idColumn, type Role } from '../../platform/index.js';

export interface AuditEntry {
  id: string;
  createdAt: Date;
  userId: string | null;
  apiKeyId: string | null;
  /** The one that the actor had at the time. */
  role: Role | null;
  channel: 'API' | 'CLI' | 'SCHEDULE';
  action: string;
  subjectId: string | null;
  outcome: 'STARTED' | 'DONE' | 'REFUSED' | 'FAILED';
  /** Never a secret, nor free text that could hold one. */
  details: object;
}

const optionalId = { type: 'bigint', nullable: true } as const;

export const AuditEntryEntity = new EntitySchema<AuditEntry>({
  name: 'AuditEntry',
  tableName: 'audit_entries',
  columns: {
    id: idColumn,
    createdAt: { type: 'timestamptz' },
    userId: optionalId,
    apiKeyId: optionalId,
    role: { type: 'text', nullable: true },
    channel: { type: 'text' },
    action: { type: 'text' },
    subjectId: optionalId,
    outcome: { type: 'text' },
    details: { type: 'jsonb' },
  },
  indices: ['user', 'subject'].map((key) => ({ name: `audit_entries_by_${key}`, synchronize: false })),
});
