// What a change to a source does to its articles. The caller holds the lock on sightings.
import { chunk } from 'es-toolkit/array';
import {
  addArticleSource,
  deleteArticles,
  lockArticles,
  NOT_IN_USE,
  removeArticleSource,
  updateArticles,
} from '../../articles/index.js';
import { selectIds } from '../../platform/database/select-ids.js';
import type { Transaction } from '../../platform/index.js';
import { borrowDetails } from '../storing/borrow-details.js';
import { IS_HIDDEN, separateSightings } from '../storing/secondary-sightings.js';
import { BATCH_SIZE } from '../storing/store-publications.js';
import type { Source } from './source.entity.js';

/** SQL conditions on `articles a`: the source `$1` lists it, and its content comes from that source. */
const LISTED = 'a.source_ids @> array[$1::bigint]';
export const OWNED = `${LISTED} and a.source_id = $1`;

function findArticleIds(tx: Transaction, sourceId: string, condition: string): Promise<string[]> {
  return selectIds(tx, `select id from articles a where ${condition} order by id`, [sourceId]);
}

export async function applyVisibility(
  tx: Transaction,
  { id: sourceId, isPublic }: Source,
  now: Date,
): Promise<void> {
  const changes = (await findArticleIds(tx, sourceId, OWNED)).map((id) => ({ id, isPublic }));
  for (const batch of chunk(changes, BATCH_SIZE)) await updateArticles(tx, batch);
  await separateSightings(tx, `${LISTED} and ${IS_HIDDEN}`, [sourceId], now);
  for (const ids of chunk(await findArticleIds(tx, sourceId, LISTED), BATCH_SIZE)) {
    await borrowDetails(tx, ids, now);
  }
}

/**
 * Deletes those of the source's articles that nothing uses, and says how many that were. What other sources list too
 * lives on in their own versions.
 */
export async function deleteUnusedArticles(
  tx: Transaction,
  sourceId: string,
  articleIds: string[],
  now: Date,
): Promise<number> {
  // Locked before they are judged, or a digest made in between would lose them.
  await lockArticles(tx, articleIds, 'delete');
  const unused = `select id from articles a where id = any($1) and source_id = $2 and ${NOT_IN_USE}`;
  const ids = await selectIds(tx, unused, [articleIds, sourceId]);
  await separateSightings(tx, 'a.id = any($1)', [ids], now);
  await deleteArticles(tx, ids);
  return ids.length;
}

/** Says how many stay because they are in use. */
export async function deleteArticlesOf(tx: Transaction, sourceId: string, now: Date): Promise<number> {
  const ids = await findArticleIds(tx, sourceId, OWNED);
  return ids.length - (await deleteUnusedArticles(tx, sourceId, ids, now));
}

/** The sightings of its own articles stay, so that adding the source again does not store them twice. */
export async function releaseArticlesOf(tx: Transaction, sourceId: string): Promise<void> {
  await tx.query(
    'delete from sightings where source_id = $1 and (own_version is not null or article_id is null)',
    [sourceId],
  );
  await removeArticleSource(tx, await findArticleIds(tx, sourceId, LISTED), sourceId);
}

export async function reclaimArticlesOf(tx: Transaction, sourceId: string): Promise<void> {
  const ids = await findArticleIds(
    tx,
    sourceId,
    'id in (select article_id from sightings where source_id = $1)',
  );
  await addArticleSource(tx, ids, sourceId, { isMain: true });
}
