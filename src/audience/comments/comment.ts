import { isId, notFound, type Transaction } from '../../platform/index.js';
import type { Judgement } from '../../text/spam/index.js';
import type { Tonality } from '../../text/tonality/index.js';

export type CommentStatus = Judgement['status'];

export interface Comment {
  id: string;
  articleId: string;
  parentId: string | null;
  userId: string | null;
  text: string;
  status: CommentStatus;
  tonality: Tonality | null;
  spamSignals: string[];
  /** Only its place in the thread is left. */
  deleted: boolean;
  /** Goes up when the text changes. */
  version: number;
  createdAt: Date;
  editedAt: Date | null;
}

/** Of `comments c`. */
export const COLUMNS = `c.id, c.article_id as "articleId", c.parent_id as "parentId", c.user_id as "userId", c.text, c.version,
  c.status, c.tonality, c.spam_signals as "spamSignals", c.deleted, c.created_at as "createdAt", c.edited_at as "editedAt"`;

export async function lockComment(tx: Transaction, id: string): Promise<Comment> {
  const [comment] = isId(id)
    ? await tx.query<Comment>(
        `select ${COLUMNS} from comments c where c.id = $1 and not c.deleted for no key update`,
        [id],
      )
    : [];
  if (!comment) throw notFound('comment', id);
  return comment;
}
