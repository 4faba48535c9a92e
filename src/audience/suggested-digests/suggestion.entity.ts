import { defineEntity, holding, idColumn, referenceTo, type RowOf } from '../../platform/index.js';

export const DigestSuggestionEntity = defineEntity({
  name: 'DigestSuggestion',
  tableName: 'digest_suggestions',
  columns: {
    id: idColumn,
    kind: holding<'POPULAR_CATEGORY' | 'POPULAR_KEYWORD' | 'MISSED_SEARCH'>({ type: 'text' }),
    /** The same from one week to the next. */
    key: { type: 'text' },
    title: { type: 'text' },
    categoryId: { ...referenceTo('Category', 'CASCADE'), nullable: true },
    /** Finds its articles, unless it is a category. */
    query: { type: 'text', nullable: true },
    /** Views or searches. */
    count: { type: 'integer' },
    /** In views. */
    demand: { type: 'integer' },
    status: holding<'OPEN' | 'ACCEPTED' | 'DISMISSED'>({ type: 'text' }),
    digestId: referenceTo('Digest', 'SET NULL'),
    createdAt: { type: 'timestamptz' },
    decidedAt: { type: 'timestamptz', nullable: true },
  },
  uniques: [{ name: 'digest_suggestions_once', columns: ['kind', 'key'] }],
});

export type DigestSuggestion = RowOf<typeof DigestSuggestionEntity>;

/** What is suggested, apart from what becomes of it. */
export type Demand = Omit<DigestSuggestion, 'id' | 'status' | 'digestId' | 'createdAt' | 'decidedAt'>;
