import { defineEntity, holding, idColumn, type Role, type RowOf } from '../../platform/index.js';

const optionalId = { type: 'bigint', nullable: true } as const;

export const AuditEntryEntity = defineEntity({
  name: 'AuditEntry',
  tableName: 'audit_entries',
  columns: {
    id: idColumn,
    createdAt: { type: 'timestamptz' },
    userId: optionalId,
    apiKeyId: optionalId,
    /** The one that the actor had at the time. */
    role: holding<Role | null>({ type: 'text', nullable: true }),
    channel: holding<'API' | 'CLI' | 'SCHEDULE'>({ type: 'text' }),
    action: { type: 'text' },
    subjectId: optionalId,
    outcome: holding<'STARTED' | 'DONE' | 'REFUSED' | 'FAILED'>({ type: 'text' }),
    /** Never a secret, nor free text that could hold one. */
    details: holding<object>({ type: 'jsonb' }),
  },
  indices: ['user', 'subject'].map((key) => ({ name: `audit_entries_by_${key}`, synchronize: false })),
});

export type AuditEntry = RowOf<typeof AuditEntryEntity>;
