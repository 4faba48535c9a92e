import { carrySeenOver } from '../../accounts/index.js';
import { markStale, detachCopies } from '../../articles/index.js';
import type { Transaction } from '../../platform/index.js';
import { recordRevision } from './revisions.js';

/**
 * Drafts go, and so does what the person threw away, unless it was ever published. What was handed in belongs to the
 * publication, and stays without the person's name.
 */
export async function eraseAuthorship(tx: Transaction, userId: string): Promise<void> {
  const drafts = await tx.query<{ id: string }>(
    `select a.id from articles a left join trash t on t.article_id = a.id
     where a.author_id = $1 and a.published_at is null
       and (a.status = 'DRAFT' or t.former_status = 'DRAFT' or t.trashed_by_id = $1)
     for update of a`,
    [userId],
  );
  const draftIds = drafts.map(({ id }) => id);
  await detachCopies(tx, draftIds);
  await tx.query('delete from articles where id = any($1)', [draftIds]);
  // The new version takes the name out of the search index. Its text is the same, so reviewers need not read it again.
  const kept = await tx.query<{ id: string; version: number }>(
    `update articles set byline = null, authors = '{}', content_version = content_version + 1
     where author_id = $1 returning id, content_version as version`,
    [userId],
  );
  for (const { id, version } of kept) {
    await recordRevision(tx, id, null, null);
    await carrySeenOver(tx, { kind: 'article', id, version });
  }
  if (kept.length > 0)
    await markStale(
      tx,
      kept.map(({ id }) => id),
      'analyse',
    );
}
