import { defineEntity, holding, idColumn, referenceTo, type RowOf } from '../../platform/index.js';
import type { Rules } from './rules.js';

export interface Retention {
  maxAgeDays?: number | null;
  maxArticles?: number | null;
}

const optionalTime = { type: 'timestamptz', nullable: true } as const;

export const SourceEntity = defineEntity({
  name: 'Source',
  tableName: 'sources',
  columns: {
    id: idColumn,
    adapter: { type: 'text' },
    name: { type: 'text' },
    /** False while the name is only the host's, and waits for the feed's title. */
    isNamed: { type: 'boolean' },
    isPublic: { type: 'boolean' },
    proxyId: { ...referenceTo('Proxy'), nullable: true },

    // A source with a credential or a query keeps the whole of these four in `sealed`.
    /** May hold a path, so it is shown only through `shownAddressOf` or `maskAddress`. */
    url: { type: 'text' },
    /** The address as it was given, before any redirect or discovery. */
    addedUrl: { type: 'text' },
    config: holding<object>({ type: 'jsonb' }),
    /** JSON, kept as text because an adapter may remember characters that jsonb refuses. */
    memory: { type: 'text' },
    sealed: { type: 'text', nullable: true },

    keepImages: { type: 'boolean', default: false },
    retention: holding<Retention | null>({ type: 'jsonb', nullable: true }),
    rules: holding<Rules>({ type: 'jsonb' }),
    /** Goes up when the memory is forgotten, so that a run begun earlier does not bring it back. */
    revision: { type: 'integer', default: 1 },

    schedule: { type: 'text' },
    paused: { type: 'boolean', default: false },
    nextRunAt: { type: 'timestamptz' },
    /** The source asked not to be called before this time. */
    retryAt: optionalTime,

    runCount: { type: 'integer', default: 0 },
    lastRunAt: optionalTime,
    lastError: { type: 'text', nullable: true },
    /** Failed runs in a row. */
    failures: { type: 'integer', default: 0 },
    failingSince: optionalTime,
    /** Whether the log has been told of the present outage. */
    alerted: { type: 'boolean', default: false },
    lastNewItemAt: optionalTime,
    quietAfterDays: { type: 'integer' },
    /** When it counts as gone quiet, unless something new comes first. */
    quietAt: { type: 'timestamptz' },
    createdAt: { type: 'timestamptz' },
  },
  indices: ['by_url', 'by_added_url', 'due'].map((purpose) => ({
    name: `sources_${purpose}`,
    synchronize: false,
  })),
});

export type Source = RowOf<typeof SourceEntity>;
