import {
  defineEntity,
  holding,
  idColumn,
  notFound,
  referenceTo,
  requireRow,
  type RowOf,
  type Transaction,
} from '../../platform/index.js';
import type { Judgement } from '../../text/spam/index.js';
import type { Tonality } from '../../text/tonality/index.js';

export type CommentStatus = Judgement['status'];

export const CommentEntity = defineEntity({
  name: 'Comment',
  tableName: 'comments',
  columns: {
    id: idColumn,
    articleId: referenceTo('Article', 'CASCADE'),
    parentId: { ...referenceTo('Comment', 'CASCADE'), nullable: true },
    userId: referenceTo('User', 'SET NULL'),
    text: { type: 'text' },
    fingerprint: { type: 'text', nullable: true },
    status: holding<CommentStatus>({ type: 'text' }),
    tonality: holding<Tonality | null>({ type: 'text', nullable: true }),
    spamSignals: holding<string[]>({ type: 'text', array: true }),
    deleted: { type: 'boolean', default: false },
    /** Goes up when the text changes. */
    version: { type: 'integer', default: 1 },
    createdAt: { type: 'timestamptz' },
    editedAt: { type: 'timestamptz', nullable: true },
  },
  indices: [
    'article_id_id',
    'parent_id_id',
    'user_id_id',
    'created_at',
    'fingerprint_created_at',
    'status_id',
  ].map((columns) => ({ name: `comments_${columns}_idx`, synchronize: false })),
});

export type Comment = RowOf<typeof CommentEntity>;

/** Of a deleted comment, only its place in the thread is left. */
export const BLANK = {
  deleted: true,
  userId: null,
  text: '',
  fingerprint: null,
  status: 'VISIBLE',
  tonality: null,
  spamSignals: [],
  editedAt: null,
} satisfies Partial<Comment>;

export async function lockComment(tx: Transaction, id: string): Promise<Comment> {
  const comment = await requireRow(tx, CommentEntity, id, { lock: true });
  if (comment.deleted) throw notFound('comment', id);
  return comment;
}
