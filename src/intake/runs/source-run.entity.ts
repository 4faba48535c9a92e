import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../../platform/index.js';
import type { SourceFault } from '../../sources/index.js';
import type { SkippedItem } from '../storing/tally.js';

export interface SourceRun {
  id: string;
  sourceId: string;
  /** Counts the source's runs from 1. */
  number: number;
  startedAt: Date;
  finishedAt: Date;
  /** Null when the run succeeded. */
  error: string | null;
  fault: SourceFault | null;
  found: number;
  updated: number;
  unchanged: number;
  repeated: number;
  rejected: number;
  storedIds: string[];
  skipped: SkippedItem[];
}

export const SourceRunEntity = new EntitySchema<SourceRun>({
  name: 'SourceRun',
  tableName: 'source_runs',
  columns: {
    id: idColumn,
    sourceId: referenceTo('Source', 'CASCADE'),
    number: { type: 'integer' },
    startedAt: { type: 'timestamptz' },
    finishedAt: { type: 'timestamptz' },
    error: { type: 'text', nullable: true },
    fault: { type: 'text', nullable: true },
    found: { type: 'integer' },
    updated: { type: 'integer' },
    unchanged: { type: 'integer' },
    repeated: { type: 'integer' },
    rejected: { type: 'integer' },
    storedIds: { type: 'bigint', array: true },
    skipped: { type: 'jsonb' },
  },
  uniques: [{ columns: ['sourceId', 'number'] }],
});
