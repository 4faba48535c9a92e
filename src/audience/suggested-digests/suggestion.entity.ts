import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../../platform/index.js';
import type { Want } from './demand.js';

export interface DigestSuggestion extends Want {
  id: string;
  status: 'OPEN' | 'ACCEPTED' | 'DISMISSED';
  digestId: string | null;
  createdAt: Date;
  decidedAt: Date | null;
}

export const DigestSuggestionEntity = new EntitySchema<DigestSuggestion>({
  name: 'DigestSuggestion',
  tableName: 'digest_suggestions',
  columns: {
    id: idColumn,
    kind: { type: 'text' },
    key: { type: 'text' },
    title: { type: 'text' },
    categoryId: { ...referenceTo('Category', 'CASCADE'), nullable: true },
    query: { type: 'text', nullable: true },
    count: { type: 'integer' },
    demand: { type: 'integer' },
    status: { type: 'text' },
    digestId: referenceTo('Digest', 'SET NULL'),
    createdAt: { type: 'timestamptz' },
    decidedAt: { type: 'timestamptz', nullable: true },
  },
  uniques: [{ name: 'digest_suggestions_once', columns: ['kind', 'key'] }],
});
