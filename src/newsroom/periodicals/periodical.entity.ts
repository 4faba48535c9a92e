import { EntitySchema } from 'typeorm';
import type { Money } from '../../articles/index.js';
import { idColumn } from '../../platform/index.js';

/** One issue. It records which articles it holds; the files are made for each reader on download. */
export interface Periodical {
  id: string;
  /** The EPUB's identifier. */
  uuid: string;
  title: string;
  /** YYYY-MM-DD, in `timeZone`. */
  date: string;
  timeZone: string;
  /** Whether people who are not staff see the issue. They still get only its public articles. */
  isPublic: boolean;
  /** Null when it is free. */
  price: Money | null;
  /** False while its images are being fetched. */
  isReady: boolean;
  createdAt: Date;
}

/** What an issue has even before it is kept. */
export type Issue = Omit<Periodical, 'id' | 'isReady'>;

export const PeriodicalEntity = new EntitySchema<Periodical>({
  name: 'Periodical',
  tableName: 'periodicals',
  columns: {
    id: idColumn,
    uuid: { type: 'uuid' },
    title: { type: 'text' },
    date: { type: 'text' },
    timeZone: { type: 'text' },
    isPublic: { type: 'boolean' },
    price: { type: 'jsonb', nullable: true },
    isReady: { type: 'boolean' },
    createdAt: { type: 'timestamptz' },
  },
  indices: [{ name: 'periodicals_by_date', columns: ['date', 'id'] }],
});
