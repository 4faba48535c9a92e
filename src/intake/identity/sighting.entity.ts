import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../../platform/index.js';
import type { Traits } from './traits.js';

/** One item of one source. It outlives its article, so that what was deleted does not return. */
export interface Sighting extends Traits {
  id: string;
  /** Null for what came from no source. It stays when the source is deleted, in case that is added again. */
  sourceId: string | null;
  /** Null once the article is deleted. */
  articleId: string | null;
  /** Who brought it: a source, the imports, or the saved results of one service. */
  carrier: string;
  /**
   * Set on a guest: a sighting of an article whose content comes from elsewhere. It is the item as this carrier
   * gave it, from which the guest gets an article of its own if the host turns private or is removed.
   */
  ownVersion: object | null;
  /** Set on the sighting that an article comes from: marks of the details that it has from its guests. */
  borrowed: string[] | null;
}

const optionalKey = { type: 'bigint', nullable: true } as const;

export const SightingEntity = new EntitySchema<Sighting>({
  name: 'Sighting',
  tableName: 'sightings',
  columns: {
    id: idColumn,
    sourceId: optionalKey,
    articleId: referenceTo('Article', 'SET NULL'),
    fingerprint: { type: 'bigint' },
    idKey: optionalKey,
    urlKey: optionalKey,
    doiKey: optionalKey,
    arxivKey: optionalKey,
    workKey: optionalKey,
    families: { type: 'text' },
    isScholarly: { type: 'boolean' },
    borrowed: { type: 'text', array: true, nullable: true },
    titleKey: { type: 'bigint' },
    textKey: optionalKey,
    datedAt: { type: 'double precision', nullable: true },
    carrier: { type: 'text' },
    titleSketch: { type: 'text' },
    textSketch: { type: 'text' },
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
