import { EntitySchema, type EntitySchemaColumnOptions } from 'typeorm';
import { idColumn, referenceTo } from '../../platform/index.js';
import type { Publication } from '../../sources/index.js';
import type { Traits } from './traits.js';

/** One item of one source. It outlives its article, so that what was deleted does not return. */
export interface Sighting extends Traits {
  id: string;
  /** Null for what came from no source. It stays when the source is deleted, in case that is added again. */
  sourceId: string | null;
  /** Null once the article is deleted. */
  articleId: string | null;
  /** Who brought it: a source, the imports, or the saved results of one service. */
  supplier: string;
  /** Set on a secondary sighting: one of an article whose content comes from another supplier. */
  ownVersion: {
    /** The item as this supplier gave it. */
    publication: Publication;
    /** For a supplier that is no source, and so has no flag of its own. */
    isPublic: boolean;
  } | null;
  /** Set on the sighting that an article comes from: marks of the details that it has from the secondary ones. */
  borrowed: string[] | null;
}

const optionalKey = { type: 'bigint', nullable: true } as const;

const TRAIT_COLUMNS: Record<keyof Traits, EntitySchemaColumnOptions> = {
  fingerprint: { type: 'bigint' },
  idKey: optionalKey,
  urlKey: optionalKey,
  doiKey: optionalKey,
  arxivKey: optionalKey,
  workKey: optionalKey,
  families: { type: 'text' },
  isScholarly: { type: 'boolean' },
  titleKey: { type: 'bigint' },
  textKey: optionalKey,
  datedAt: { type: 'double precision', nullable: true },
  titleSketch: { type: 'text' },
  textSketch: { type: 'text' },
};

export const TRAIT_NAMES = Object.keys(TRAIT_COLUMNS) as (keyof Traits)[];

export const SightingEntity = new EntitySchema<Sighting>({
  name: 'Sighting',
  tableName: 'sightings',
  columns: {
    id: idColumn,
    sourceId: optionalKey,
    articleId: referenceTo('Article', 'SET NULL'),
    supplier: { type: 'text' },
    ...TRAIT_COLUMNS,
    borrowed: { type: 'text', array: true, nullable: true },
    ownVersion: { type: 'jsonb', nullable: true },
  },
  indices: [
    'fingerprint',
    'id_key',
    'url_key',
    'doi_key',
    'title_key',
    'arxiv_key',
    'work_key',
    'text_key',
    'article',
    'source',
  ].map((key) => ({
    name: `sightings_by_${key}`,
    synchronize: false,
  })),
});
