// An article's fields. Its type, its entity, the writer's statements, the select list and the export follow from these
// tables and from `PUBLICATION_FIELDS`, which has what sources and imported files supply.
import { mapValues } from 'es-toolkit/object';
import type { EntitySchemaColumnOptions as Column } from 'typeorm';
import { idColumn, referenceTo } from '../platform/index.js';
import { PUBLICATION_FIELDS, type FieldKind, type Publication } from '../sources/index.js';
import type { Tonality } from '../text/tonality/index.js';
import type { ArticleImage } from './media/image.js';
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

interface Field<Value = unknown> {
  column: Column;
  /** A change to it makes a new version, which is analysed and indexed again. */
  isContent?: boolean;
  isExported?: boolean;
  /** Never set: it only carries the type. */
  value?: Value;
}

function field<Value>(column: Column, traits?: Pick<Field, 'isContent' | 'isExported'>): Field<Value> {
  return { column, ...traits };
}

const EXPORTED = { isExported: true };
const text: Column = { type: 'text' };
const time: Column = { type: 'timestamptz' };
const textList: Column = { type: 'text', array: true, default: '{}' };
const idList: Column = { type: 'bigint', array: true, default: '{}' };
const jsonList: Column = { type: 'jsonb', default: [] };
const optional = (type: Column['type']): Column => ({ type, nullable: true });

const COLUMN_OF_KIND: Record<FieldKind, Column> = {
  text,
  line: optional('text'),
  lines: textList,
  link: optional('text'),
  date: optional('timestamptz'),
  precision: optional('text'),
  enclosures: jsonList,
};

const OWN_FIELDS = {
  id: field<string>(idColumn, EXPORTED),
  origin: field<ArticleOrigin>(text, EXPORTED),
  status: field<ArticleStatus>(text, EXPORTED),
  /** Whether people who are not staff may read it. */
  isPublic: field<boolean>({ type: 'boolean' }, EXPORTED),
  /** Null when it is free. */
  price: field<Money | null>(optional('jsonb'), EXPORTED),
  /** What those who have not paid see in place of the body. Set together with the price. */
  paywallTeaser: field<{ text: string; html: string; isOpening?: boolean } | null>(optional('jsonb')),
  /** The source that its content comes from. */
  sourceId: field<string | null>(optional('bigint')),
  /** Every source that has listed it. */
  sourceIds: field<string[]>(idList),
  authorId: field<string | null>(referenceTo('User', 'SET NULL'), EXPORTED),
  /** Null for a gathered article. */
  slug: field<string | null>(optional('text'), EXPORTED),
  /** The images that have a local copy. `html` and `imageUrl` keep the original addresses. */
  media: field<ArticleImage[]>(jsonList, EXPORTED),
  /** Goes up with each change to its content, so that the pipeline can tell what is out of date. */
  contentVersion: field<number>({ type: 'integer', default: 1 }),
  /** What lists are sorted by: `publishedAt`, but never a time that was still to come when it was stored. */
  listedAt: field<Date>(time),
  createdAt: field<Date>(time, EXPORTED),
  updatedAt: field<Date>(time, EXPORTED),
};

/** What the pipeline finds, and all that it may write. It sits on the row so that a list needs no join. */
export const DERIVED_FIELDS = {
  /** At first the one that the source declares. */
  language: field<string | null>(optional('text'), EXPORTED),
  summary: field<string | null>(optional('text'), EXPORTED),
  tonality: field<Tonality | null>(optional('text'), EXPORTED),
  toneScore: field<number | null>(optional('real'), EXPORTED),
  keywords: field<string[]>(textList),
  /** Best first. */
  categoryIds: field<string[]>(idList),
  /** `categoryIds` and all their ancestors. */
  categoryLineageIds: field<string[]>(idList),
  /** The earliest article with the same text; never itself a duplicate. */
  duplicateOfId: field<string | null>(referenceTo('Article', 'SET NULL')),
  /** Whether a public article stands for this one in public lists. A private original hides nothing there. */
  repeatsPublic: field<boolean>({ type: 'boolean', default: false }),
  storyId: field<string | null>(optional('bigint'), EXPORTED),
  /** The `contentVersion` that was given its story. */
  storyVersion: field<number | null>(optional('integer')),
};

type ValuesOf<Fields> = { [Name in keyof Fields]: Fields[Name] extends Field<infer Value> ? Value : never };

/** `publishedAt` is `createdAt` if the source gave no date, and null for a written article until it is first published. */
export interface Article extends Publication, ValuesOf<typeof OWN_FIELDS & typeof DERIVED_FIELDS> {}

export const ARTICLE_FIELDS: Record<keyof Article, Field> = {
  ...OWN_FIELDS,
  ...mapValues(PUBLICATION_FIELDS, ({ kind, ...traits }) =>
    field(COLUMN_OF_KIND[kind], { ...traits, ...EXPORTED }),
  ),
  ...DERIVED_FIELDS,
};

export const FIELD_NAMES = Object.keys(ARTICLE_FIELDS) as (keyof Article)[];
