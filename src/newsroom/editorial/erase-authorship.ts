import { difference } from 'es-toolkit/array';
import { deleteArticles, lockArticles, updateArticles } from '../../articles/index.js';
import { selectIds } from '../../platform/database/select-ids.js';
import { carrySeenOver, type Transaction } from '../../platform/index.js';
import { recordRevision } from './revisions.js';

/**
 * Drafts go, and so does what the person threw away, unless it was ever published. What was handed in belongs to the
 * publication, and stays without the person's name.
 */
export async function eraseAuthorship(tx: Transaction, userId: string): Promise<void> {
  const ids = await selectIds(tx, 'select id from articles where author_id = $1', [userId]);
  await lockArticles(tx, ids, 'delete');
  const draftIds = await selectIds(
    tx,
    `select a.id from articles a left join trash t on t.article_id = a.id
     where a.author_id = $1 and a.published_at is null
       and (a.status = 'DRAFT' or t.former_status = 'DRAFT' or t.trashed_by_id = $1)`,
    [userId],
  );
  await deleteArticles(tx, draftIds);
  // The new version takes the name out of the search index. Its text is the same, so reviewers need not read it again.
  const unnamed = difference(ids, draftIds).map((id) => ({ id, byline: null, authors: [] }));
  for (const { id, after } of await updateArticles(tx, unnamed)) {
    await recordRevision(tx, id, null, null);
    await carrySeenOver(tx, { kind: 'article', id, version: after.contentVersion });
  }
}
