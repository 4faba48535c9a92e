import { EntitySchema } from 'typeorm';
import type { ArticleImage } from '../../articles/index.js';
import { idColumn, referenceTo } from '../../platform/index.js';

export interface Revision {
  id: string;
  articleId: string;
  /** The article's `contentVersion`. */
  version: number;
  editorId: string | null;
  createdAt: Date;
  title: string;
}

/** Read only on request, since it is long. */
export interface RevisionBody {
  id: string;
  html: string;
  markdown: string | null;
  media: ArticleImage[];
}

export const RevisionEntity = new EntitySchema<Revision & RevisionBody>({
  name: 'Revision',
  tableName: 'revisions',
  columns: {
    id: idColumn,
    articleId: referenceTo('Article', 'CASCADE'),
    version: { type: 'integer' },
    editorId: referenceTo('User', 'SET NULL'),
    createdAt: { type: 'timestamptz' },
    title: { type: 'text' },
    html: { type: 'text', select: false },
    markdown: { type: 'text', nullable: true, select: false },
    media: { type: 'jsonb', select: false },
  },
  uniques: [{ name: 'revisions_once', columns: ['articleId', 'version'] }],
});
