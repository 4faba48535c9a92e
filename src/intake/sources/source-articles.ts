// What a change to a source does to its articles. The caller holds the lock on sightings.
import { chunk } from 'es-toolkit/array';
import { markStale, detachCopies, lockCopies, regroupCopies } from '../../articles/index.js';
import type { Transaction } from '../../platform/index.js';
import type { Publication } from '../../sources/index.js';
import type { Source } from './source.entity.js';
import { borrowDetails, GUEST_IS_PUBLIC } from '../storing/borrow-details.js';
import type { Owner } from '../storing/queries.js';
import { rehouseGuests } from '../storing/rehouse-guests.js';
import { BATCH_SIZE } from '../storing/store-publications.js';

const OWNED = 'source_ids @> array[$1::bigint] and source_id = $1';
export const NOT_IN_USE = 'not exists (select from articles_in_use u where u.article_id = a.id)';

interface Guest extends Owner {
  id: string;
  hostId: string;
  carrier: string;
  publication: Publication;
}

/** Gives an article of its own to each guest that `condition` picks, among the articles that the source carries. */
async function separateGuests(
  tx: Transaction,
  sourceId: string,
  condition: string,
  now: Date,
  conditionValues: unknown[] = [],
): Promise<void> {
  for (;;) {
    const waiting = await tx.query<Guest>(
      `select g.id, a.id as "hostId", g.carrier, g.source_id as "sourceId", ${GUEST_IS_PUBLIC} as "isPublic",
         g.own_version -> 'publication' as publication
       from articles a join sightings g on g.article_id = a.id left join sources s on s.id = g.source_id
       where a.source_ids @> array[$1::bigint] and g.own_version is not null and ${condition}
       order by g.carrier, g.id limit ${BATCH_SIZE}`,
      [sourceId, ...conditionValues],
    );
    const [owner] = waiting;
    if (!owner) return;
    const guests = waiting.filter(
      (guest) => guest.carrier === owner.carrier && guest.isPublic === owner.isPublic,
    );
    await rehouseGuests(tx, guests, owner, now);
    await tx.query(
      'update articles set source_ids = array_remove(source_ids, $2::bigint) where id = any($1)',
      [guests.map((guest) => guest.hostId), owner.sourceId],
    );
  }
}

export async function applyVisibility(tx: Transaction, source: Source, now: Date): Promise<void> {
  await lockCopies(tx);
  const changed = await tx.query<{ id: string }>(
    `update articles set is_public = $2 where ${OWNED} and is_public <> $2 returning id`,
    [source.id, source.isPublic],
  );
  const changedIds = changed.map(({ id }) => id);
  await regroupCopies(tx, changedIds);
  if (source.isPublic) {
    // To readers they are new, so they go the way of new articles, which ends in their announcement.
    for (const articleIds of chunk(changedIds, BATCH_SIZE)) await markStale(tx, articleIds, 'analyse');
  }
  await separateGuests(tx, source.id, `not a.is_public and ${GUEST_IS_PUBLIC}`, now);

  const carried = await tx.query<{ id: string }>(
    'select id from articles where source_ids @> array[$1::bigint]',
    [source.id],
  );
  const carriedIds = carried.map(({ id }) => id);
  for (const ids of chunk(carriedIds, BATCH_SIZE)) await borrowDetails(tx, ids, now);
}

/**
 * Deletes those of the source's articles that no digest, periodical or written article uses, and says how many
 * that were. What other sources carried too lives on in their own versions.
 */
export async function deleteUnusedArticles(
  tx: Transaction,
  sourceId: string,
  articleIds: string[],
  now: Date,
): Promise<number> {
  await lockCopies(tx);
  // Locked before they are judged, or a digest made in between would lose them.
  await tx.query('select 1 from articles where id = any($1) order by id for update', [articleIds]);
  const unused = await tx.query<{ id: string }>(
    `select id from articles a where id = any($1) and source_id = $2 and ${NOT_IN_USE}`,
    [articleIds, sourceId],
  );
  const ids = unused.map((article) => article.id);
  await separateGuests(tx, sourceId, 'a.id = any($2)', now, [ids]);
  await detachCopies(tx, ids);
  await tx.query('delete from articles where id = any($1)', [ids]);
  return ids.length;
}

/** Says how many stay because they are in use. */
export async function deleteArticlesOf(tx: Transaction, sourceId: string, now: Date): Promise<number> {
  const owned = await tx.query<{ id: string }>(`select id from articles where ${OWNED}`, [sourceId]);
  const ids = owned.map((article) => article.id);
  return ids.length - (await deleteUnusedArticles(tx, sourceId, ids, now));
}

/** The sightings of its own articles stay, so that adding the source again does not store them twice. */
export async function releaseArticlesOf(tx: Transaction, sourceId: string): Promise<void> {
  await tx.query(
    'delete from sightings where source_id = $1 and (own_version is not null or article_id is null)',
    [sourceId],
  );
  await tx.query(
    `update articles set source_id = nullif(source_id, $1), source_ids = array_remove(source_ids, $1)
     where source_ids @> array[$1::bigint]`,
    [sourceId],
  );
}

export async function reclaimArticlesOf(tx: Transaction, sourceId: string): Promise<void> {
  await tx.query(
    `update articles set source_id = $1, source_ids = $1::bigint || source_ids
     where id in (select article_id from sightings where source_id = $1)`,
    [sourceId],
  );
}
