import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../../platform/index.js';
import type { Rules } from './rules.js';

export interface Retention {
  maxAgeDays?: number | null;
  maxArticles?: number | null;
}

export interface Source {
  id: string;
  adapter: string;
  name: string;
  /** False while the name is only the host's, and waits for the feed's title. */
  isNamed: boolean;
  isPublic: boolean;
  proxyId: string | null;

  // A source with a credential or a query keeps the whole of these four in `sealed`.
  /** May hold a path, so it is shown only through `shownAddressOf` or `maskAddress`. */
  url: string;
  /** The address as it was given, before any redirect or discovery. */
  addedUrl: string;
  config: object;
  /** JSON, kept as text because an adapter may remember characters that jsonb refuses. */
  memory: string;
  sealed: string | null;

  keepImages: boolean;
  retention: Retention | null;
  rules: Rules;
  /** Goes up when the memory is forgotten, so that a run begun earlier does not bring it back. */
  revision: number;

  schedule: string;
  paused: boolean;
  nextRunAt: Date;
  /** The source asked not to be called before this time. */
  retryAt: Date | null;

  runCount: number;
  lastRunAt: Date | null;
  lastError: string | null;
  /** Failed runs in a row. */
  failures: number;
  failingSince: Date | null;
  /** Whether the log has been told of the present outage. */
  alerted: boolean;
  lastNewItemAt: Date | null;
  quietAfterDays: number;
  /** When it counts as gone quiet, unless something new comes first. */
  quietAt: Date;
  createdAt: Date;
}

const optionalTime = { type: 'timestamptz', nullable: true } as const;

export const SourceEntity = new EntitySchema<Source>({
  name: 'Source',
  tableName: 'sources',
  columns: {
    id: idColumn,
    adapter: { type: 'text' },
    name: { type: 'text' },
    isNamed: { type: 'boolean' },
    isPublic: { type: 'boolean' },
    proxyId: { ...referenceTo('Proxy'), nullable: true },
    url: { type: 'text' },
    addedUrl: { type: 'text' },
    config: { type: 'jsonb' },
    memory: { type: 'text' },
    sealed: { type: 'text', nullable: true },
    keepImages: { type: 'boolean', default: false },
    retention: { type: 'jsonb', nullable: true },
    rules: { type: 'jsonb' },
    revision: { type: 'integer', default: 1 },
    schedule: { type: 'text' },
    paused: { type: 'boolean', default: false },
    nextRunAt: { type: 'timestamptz' },
    retryAt: optionalTime,
    runCount: { type: 'integer', default: 0 },
    lastRunAt: optionalTime,
    lastError: { type: 'text', nullable: true },
    failures: { type: 'integer', default: 0 },
    failingSince: optionalTime,
    alerted: { type: 'boolean', default: false },
    lastNewItemAt: optionalTime,
    quietAfterDays: { type: 'integer' },
    quietAt: { type: 'timestamptz' },
    createdAt: { type: 'timestamptz' },
  },
  indices: ['by_url', 'by_added_url', 'due'].map((purpose) => ({
    name: `sources_${purpose}`,
    synchronize: false,
  })),
});
