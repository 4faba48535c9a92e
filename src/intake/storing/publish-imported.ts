import { lockCopies, regroupCopies } from '../../articles/index.js';
import type { Transaction } from '../../platform/index.js';
import type { Publication } from '../../sources/index.js';
import { borrowDetails } from './borrow-details.js';
import { rehouseGuests } from './rehouse-guests.js';

interface PrivateRow {
  id: string;
  articleId: string;
  articleIsPublic: boolean;
  /** Null unless the row is a guest. */
  publication: Publication | null;
}

/**
 * Makes rows public that were imported privately before, and returns the articles that now show them.
 * The caller holds the lock on sightings.
 */
export async function publishImported(tx: Transaction, fingerprints: string[], now: Date): Promise<string[]> {
  if (fingerprints.length === 0) return [];
  const rows = await tx.query<PrivateRow>(
    `select s.id, a.id as "articleId", a.is_public as "articleIsPublic", s.own_version -> 'publication' as publication
     from sightings s join articles a on a.id = s.article_id
     where s.fingerprint = any($1::bigint[]) and (not a.is_public or s.own_version -> 'isPublic' = 'false')
     order by s.id`,
    [fingerprints],
  );
  if (rows.length === 0) return [];
  await lockCopies(tx);
  await tx.query(
    `update sightings set own_version = own_version || '{"isPublic": true}'
     where id = any($1::bigint[]) and own_version is not null`,
    [rows.map((row) => row.id)],
  );
  const shownIds = rows.filter((row) => !row.publication || row.articleIsPublic).map((row) => row.articleId);
  await tx.query('update articles set is_public = true where id = any($1::bigint[])', [shownIds]);
  await regroupCopies(tx, shownIds);

  // An article that a private source brought is not the import's to publish.
  const hidden = rows.flatMap(({ id, publication, articleIsPublic }) =>
    publication && !articleIsPublic ? [{ id, publication }] : [],
  );
  const newIds = await rehouseGuests(tx, hidden, { sourceId: null, isPublic: true }, now);
  await borrowDetails(
    tx,
    rows.map((row) => row.articleId),
    now,
  );
  return [...shownIds, ...newIds];
}
