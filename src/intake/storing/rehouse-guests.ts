import { markStale } from '../../articles/index.js';
import type { Transaction } from '../../platform/index.js';
import type { Publication } from '../../sources/index.js';
import { insertArticles, type Owner } from './queries.js';

/** Makes an article of each guest's own version, and returns their ids. */
export async function rehouseGuests(
  tx: Transaction,
  guests: { id: string; publication: Publication }[],
  owner: Owner,
  now: Date,
): Promise<string[]> {
  if (guests.length === 0) return [];
  const articleIds = await insertArticles(
    tx,
    guests.map((guest) => guest.publication),
    owner,
    now,
  );
  await tx.query(
    `update sightings set article_id = own.article_id, own_version = null
     from unnest($1::bigint[], $2::bigint[]) as own(id, article_id) where sightings.id = own.id`,
    [guests.map((guest) => guest.id), articleIds],
  );
  await markStale(tx, articleIds, 'analyse');
  return articleIds;
}
