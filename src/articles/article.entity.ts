import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../platform/index.js';
import type { DatePrecision, Enclosure } from '../sources/index.js';
import type { ArticleImage } from './media/image.js';
import type { Tonality } from '../text/tonality/index.js';
import type { Money } from './money.js';

export type ArticleOrigin = 'GATHERED' | 'WRITTEN';
/** Editorial only, never pipeline progress. */
export const ARTICLE_STATUSES = [
  'GATHERED',
  'DRAFT',
  'SUBMITTED',
  'SCHEDULED',
  'PUBLISHED',
  'REJECTED',
  'TRASHED',
] as const;
export type ArticleStatus = (typeof ARTICLE_STATUSES)[number];

/** Whether it is out in the world, and not still or again in its author's or a moderator's hands. */
export function isReleased(status: ArticleStatus): boolean {
  return status === 'GATHERED' || status === 'PUBLISHED';
}

export interface Article {
  id: string;
  origin: ArticleOrigin;
  status: ArticleStatus;
  /** Whether people who are not staff may read it. */
  isPublic: boolean;
  /** Null when it is free. */
  price: Money | null;
  /** What those who have not paid see in place of the body. Set together with the price. */
  paywallTeaser: { text: string; html: string; isOpening?: boolean } | null;
  /** The source that its content comes from. */
  sourceId: string | null;
  /** Every source that has carried it. */
  sourceIds: string[];
  authorId: string | null;

  externalId: string | null;
  title: string;
  /** Null for a gathered article. */
  slug: string | null;
  url: string | null;
  byline: string | null;
  authors: string[];
  doi: string | null;
  venue: string | null;
  html: string;
  text: string;
  imageUrl: string | null;
  /** The images that have a local copy. `html` and `imageUrl` keep the original addresses. */
  media: ArticleImage[];
  pdfUrl: string | null;
  enclosures: Enclosure[];
  tags: string[];
  /** Goes up with each change to the title or body, so that later stages can tell what is out of date. */
  contentVersion: number;

  /** The source's date, else `createdAt`. Null for a written article until it is first published. */
  publishedAt: Date | null;
  /** Null when the source gave no date. */
  datePrecision: DatePrecision | null;
  /** What lists are sorted by: `publishedAt`, but never a time that was still to come when it was stored. */
  listedAt: Date;
  createdAt: Date;
  updatedAt: Date;

  // What analysis found. It sits on the row so that a list needs no join.
  language: string | null;
  summary: string | null;
  tonality: Tonality | null;
  toneScore: number | null;
  keywords: string[];
  /** Best first. */
  categoryIds: string[];
  /** `categoryIds` and all their ancestors. */
  categoryLineageIds: string[];
  /** The earliest article with the same text; never itself a duplicate. */
  duplicateOfId: string | null;
  /** Whether a public article stands for this one in public lists. A private original hides nothing there. */
  repeatsPublic: boolean;
  storyId: string | null;
  /** The `contentVersion` that was given its story. */
  storyVersion: number | null;
}

const optionalText = { type: 'text', nullable: true } as const;
const textList = { type: 'text', array: true, default: '{}' } as const;
const idList = { type: 'bigint', array: true, default: '{}' } as const;

export const ArticleEntity = new EntitySchema<Article>({
  name: 'Article',
  tableName: 'articles',
  columns: {
    id: idColumn,
    origin: { type: 'text' },
    status: { type: 'text' },
    isPublic: { type: 'boolean' },
    price: { type: 'jsonb', nullable: true },
    paywallTeaser: { type: 'jsonb', nullable: true },
    sourceId: { type: 'bigint', nullable: true },
    sourceIds: idList,
    authorId: referenceTo('User', 'SET NULL'),
    externalId: optionalText,
    title: { type: 'text' },
    slug: optionalText,
    url: optionalText,
    byline: optionalText,
    authors: textList,
    doi: optionalText,
    venue: optionalText,
    html: { type: 'text' },
    text: { type: 'text' },
    imageUrl: optionalText,
    media: { type: 'jsonb', default: [] },
    pdfUrl: optionalText,
    enclosures: { type: 'jsonb', default: [] },
    tags: textList,
    contentVersion: { type: 'integer', default: 1 },
    publishedAt: { type: 'timestamptz', nullable: true },
    datePrecision: optionalText,
    listedAt: { type: 'timestamptz' },
    createdAt: { type: 'timestamptz' },
    updatedAt: { type: 'timestamptz' },
    language: optionalText,
    summary: optionalText,
    tonality: optionalText,
    toneScore: { type: 'real', nullable: true },
    keywords: textList,
    categoryIds: idList,
    categoryLineageIds: idList,
    duplicateOfId: referenceTo('Article', 'SET NULL'),
    storyId: { type: 'bigint', nullable: true },
    storyVersion: { type: 'integer', nullable: true },
    repeatsPublic: { type: 'boolean', default: false },
  },
  checks: [
    {
      name: 'articles_status_fits',
      expression: `(origin = 'GATHERED') = (status = 'GATHERED')
        and (origin = 'GATHERED' or is_public = (status = 'PUBLISHED'))`,
    },
  ],
  // Partial, descending and GIN indexes are beyond an entity's vocabulary; the migration defines them.
  indices: [
    'newest',
    'newest_public',
    'written',
    'by_arrival',
    'facts',
    'by_source',
    'by_category',
    'by_author',
    'by_story',
    'copies',
    'submitted',
  ].map((purpose) => ({
    name: `articles_${purpose}`,
    synchronize: false,
  })),
});
