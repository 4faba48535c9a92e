import { mapValues } from 'es-toolkit/object';
import { EntitySchema } from 'typeorm';
import { ARTICLE_FIELDS, type Article } from './fields.js';

export const ArticleEntity = new EntitySchema<Article>({
  name: 'Article',
  tableName: 'articles',
  columns: mapValues(ARTICLE_FIELDS, ({ column }) => column),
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
