import { articlesChanged, detachCopies } from '../../articles/index.js';
import type { Transaction } from '../../platform/index.js';

/** What was never published goes. The rest belongs to the publication, and stays without the person's name. */
export async function eraseAuthorship(tx: Transaction, userId: string): Promise<void> {
  const drafts = await tx.query<{ id: string }>(
    "select id from articles where author_id = $1 and status <> 'PUBLISHED' and published_at is null for update",
    [userId],
  );
  const draftIds = drafts.map(({ id }) => id);
  await detachCopies(tx, draftIds);
  await tx.query('delete from articles where id = any($1)', [draftIds]);
  const kept = await tx.query<{ id: string }>(
    "update articles set byline = null, authors = '{}', content_version = content_version + 1 where author_id = $1 returning id",
    [userId],
  );
  if (kept.length > 0) await tx.emit(articlesChanged, { articleIds: kept.map(({ id }) => id) });
}
