import { defineEntity, holding, idColumn, referenceTo, type RowOf } from '../../platform/index.js';
import type { SourceFault } from '../../sources/index.js';
import type { SkippedItem } from '../storing/tally.js';

export const SourceRunEntity = defineEntity({
  name: 'SourceRun',
  tableName: 'source_runs',
  columns: {
    id: idColumn,
    sourceId: referenceTo('Source', 'CASCADE'),
    /** Counts the source's runs from 1. */
    number: { type: 'integer' },
    startedAt: { type: 'timestamptz' },
    finishedAt: { type: 'timestamptz' },
    /** Null when the run succeeded. */
    error: { type: 'text', nullable: true },
    fault: holding<SourceFault | null>({ type: 'text', nullable: true }),
    found: { type: 'integer' },
    updated: { type: 'integer' },
    unchanged: { type: 'integer' },
    repeated: { type: 'integer' },
    rejected: { type: 'integer' },
    storedIds: holding<string[]>({ type: 'bigint', array: true }),
    skipped: holding<SkippedItem[]>({ type: 'jsonb' }),
  },
  uniques: [{ columns: ['sourceId', 'number'] }],
});

export type SourceRun = RowOf<typeof SourceRunEntity>;
