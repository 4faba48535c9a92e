import type { Money } from '../../articles/index.js';
import { defineEntity, holding, idColumn, type RowOf } from '../../platform/index.js';

/** One issue. It records which articles it holds; the files are made for each reader on download. */
export const PeriodicalEntity = defineEntity({
  name: 'Periodical',
  tableName: 'periodicals',
  columns: {
    id: idColumn,
    /** The EPUB's identifier. */
    uuid: { type: 'uuid' },
    title: { type: 'text' },
    /** YYYY-MM-DD, in `timeZone`. */
    date: { type: 'text' },
    timeZone: { type: 'text' },
    /** Whether people who are not staff see the issue. They still get only its public articles. */
    isPublic: { type: 'boolean' },
    /** Null when it is free. */
    price: holding<Money | null>({ type: 'jsonb', nullable: true }),
    /** False while its images are being fetched. */
    isReady: { type: 'boolean' },
    createdAt: { type: 'timestamptz' },
  },
  indices: [{ name: 'periodicals_by_date', columns: ['date', 'id'] }],
});

export type Periodical = RowOf<typeof PeriodicalEntity>;

/** What an issue has even before it is kept. */
export type Issue = Omit<Periodical, 'id' | 'isReady'>;
