import { updateArticles } from '../../articles/index.js';
import type { Transaction } from '../../platform/index.js';
import { borrowDetails } from './borrow-details.js';
import { IS_HIDDEN, separateSightings } from './secondary-sightings.js';

/**
 * Makes rows public that were imported privately before, and returns the articles that now show them.
 * The caller holds the lock on sightings.
 */
export async function publishImported(tx: Transaction, fingerprints: string[], now: Date): Promise<string[]> {
  if (fingerprints.length === 0) return [];
  // An article that a private source brought is not the import's to publish, so its row gets one of its own.
  const rows = await tx.query<{ id: string; articleId: string; showsIt: boolean }>(
    `select s.id, a.id as "articleId", a.is_public or s.own_version is null as "showsIt"
     from sightings s join articles a on a.id = s.article_id
     where s.fingerprint = any($1::bigint[]) and (not a.is_public or s.own_version -> 'isPublic' = 'false')`,
    [fingerprints],
  );
  if (rows.length === 0) return [];
  const sightingIds = rows.map(({ id }) => id);
  const articleIds = rows.map(({ articleId }) => articleId);
  const shown = rows
    .filter(({ showsIt }) => showsIt)
    .map(({ articleId }) => ({ id: articleId, isPublic: true }));
  await updateArticles(tx, shown);
  await tx.query(
    `update sightings set own_version = own_version || '{"isPublic": true}' where id = any($1) and own_version is not null`,
    [sightingIds],
  );
  const newIds = await separateSightings(tx, `s.id = any($1) and ${IS_HIDDEN}`, [sightingIds], now);
  await borrowDetails(tx, articleIds, now);
  return [...shown.map(({ id }) => id), ...newIds];
}
