import { column, defineEntity, idColumn, nullable, type Role, type RowOf } from '../../platform/index.js';

export const AuditEntryEntity = defineEntity({
  name: 'AuditEntry',
  tableName: 'audit_entries',
  columns: {
    id: idColumn,
    createdAt: column('timestamptz'),
    userId: nullable(column('bigint')),
    apiKeyId: nullable(column('bigint')),
    /** The one that the actor had at the time. */
    role: nullable(column<Role>('text')),
    channel: column<'API' | 'CLI' | 'SCHEDULE'>('text'),
    action: column('text'),
    subjectId: nullable(column('bigint')),
    outcome: column<'STARTED' | 'DONE' | 'REFUSED' | 'FAILED'>('text'),
    /** Never a secret, nor free text that could hold one. */
    details: column<object>('jsonb'),
  },
  indices: ['user', 'subject'].map((key) => ({ name: `audit_entries_by_${key}`, synchronize: false })),
});

export type AuditEntry = RowOf<typeof AuditEntryEntity>;
