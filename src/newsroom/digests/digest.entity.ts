import { EntitySchema } from 'typeorm';
import type { Versioned } from '../../accounts/index.js';
import type { ArticleFilter, Money } from '../../articles/index.js';
import { idColumn, referenceTo } from '../../platform/index.js';

export const MAX_ENTRIES = 1000;

export interface Digest {
  id: string;
  /** Names it in Atom, whose ids must differ between newsrooms. */
  uuid: string;
  title: string;
  /** Its subject. */
  categoryId: string | null;
  planId: string | null;
  periodStart: Date | null;
  periodEnd: Date | null;
  /** Goes up with each edit. */
  version: number;
  createdAt: Date;
  updatedAt: Date;
}

export const versionOfDigest = ({ id, version }: Digest): Versioned => ({ kind: 'digest', id, version });

export const DigestEntity = new EntitySchema<Digest>({
  name: 'Digest',
  tableName: 'digests',
  columns: {
    id: idColumn,
    uuid: { type: 'uuid' },
    title: { type: 'text' },
    categoryId: referenceTo('Category', 'SET NULL'),
    planId: referenceTo('DigestPlan', 'SET NULL'),
    periodStart: { type: 'timestamptz', nullable: true },
    periodEnd: { type: 'timestamptz', nullable: true },
    version: { type: 'integer', default: 1 },
    createdAt: { type: 'timestamptz' },
    updatedAt: { type: 'timestamptz' },
  },
});

export type PlanFilter = Pick<
  ArticleFilter,
  'sourceId' | 'categoryId' | 'language' | 'topicId' | 'topicOwnerId'
>;

export const PLAN_PRODUCTS = ['DIGEST', 'PERIODICAL', 'PUBLIC_PERIODICAL'] as const;

export interface DigestPlan {
  id: string;
  makes: (typeof PLAN_PRODUCTS)[number];
  /** Of each issue that it makes for readers. */
  price: Money | null;
  title: string;
  schedule: string;
  timeZone: string;
  filter: PlanFilter;
  paused: boolean;
  nextRunAt: Date;
  /** When it last made a digest. */
  coveredUntil: Date | null;
  createdAt: Date;
}

export const DigestPlanEntity = new EntitySchema<DigestPlan>({
  name: 'DigestPlan',
  tableName: 'digest_plans',
  columns: {
    id: idColumn,
    title: { type: 'text' },
    price: { type: 'jsonb', nullable: true },
    makes: { type: 'text', default: 'DIGEST' },
    schedule: { type: 'text' },
    timeZone: { type: 'text' },
    filter: { type: 'jsonb' },
    paused: { type: 'boolean' },
    nextRunAt: { type: 'timestamptz' },
    coveredUntil: { type: 'timestamptz', nullable: true },
    createdAt: { type: 'timestamptz' },
  },
});
