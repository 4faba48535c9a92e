import type { ArticleFilter, Money } from '../../articles/index.js';
import {
  defineEntity,
  holding,
  idColumn,
  referenceTo,
  type RowOf,
  type Versioned,
} from '../../platform/index.js';

export const MAX_ENTRIES = 1000;

export const DigestEntity = defineEntity({
  name: 'Digest',
  tableName: 'digests',
  columns: {
    id: idColumn,
    /** Names it in Atom, whose ids must differ between newsrooms. */
    uuid: { type: 'uuid' },
    title: { type: 'text' },
    /** Its subject. */
    categoryId: referenceTo('Category', 'SET NULL'),
    planId: referenceTo('DigestPlan', 'SET NULL'),
    periodStart: { type: 'timestamptz', nullable: true },
    periodEnd: { type: 'timestamptz', nullable: true },
    /** Goes up with each edit. */
    version: { type: 'integer', default: 1 },
    createdAt: { type: 'timestamptz' },
    updatedAt: { type: 'timestamptz' },
  },
});

export type Digest = RowOf<typeof DigestEntity>;

export const versionOfDigest = ({ id, version }: Digest): Versioned => ({ kind: 'digest', id, version });

export type PlanFilter = Pick<
  ArticleFilter,
  'sourceId' | 'categoryId' | 'language' | 'topicId' | 'topicOwnerId'
>;

export const PLAN_PRODUCTS = ['DIGEST', 'PERIODICAL', 'PUBLIC_PERIODICAL'] as const;

export const DigestPlanEntity = defineEntity({
  name: 'DigestPlan',
  tableName: 'digest_plans',
  columns: {
    id: idColumn,
    title: { type: 'text' },
    /** Of each issue that it makes for readers. */
    price: holding<Money | null>({ type: 'jsonb', nullable: true }),
    makes: holding<(typeof PLAN_PRODUCTS)[number]>({ type: 'text', default: 'DIGEST' }),
    schedule: { type: 'text' },
    timeZone: { type: 'text' },
    filter: holding<PlanFilter>({ type: 'jsonb' }),
    paused: { type: 'boolean' },
    nextRunAt: { type: 'timestamptz' },
    /** When it last made a digest. */
    coveredUntil: { type: 'timestamptz', nullable: true },
    createdAt: { type: 'timestamptz' },
  },
});

export type DigestPlan = RowOf<typeof DigestPlanEntity>;
