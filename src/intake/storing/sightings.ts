// Each statement takes a whole batch, as arrays or as one JSON value.
import { columnLists } from '../../platform/database/column-lists.js';
import { takeLock, type Queryable } from '../../platform/index.js';
import { KEYS, MAX_ITEMS_PER_KEY, type KnownSighting } from '../identity/identify.js';
import { SightingEntity, TRAIT_NAMES, type Sighting } from '../identity/sighting.entity.js';
import type { Traits } from '../identity/traits.js';

/** The one supplier of all imported files, public or not. */
export const IMPORTS = 'import';

const SEARCHED = ['fingerprint', ...KEYS] as const;
const TRAITS = columnLists(SightingEntity, TRAIT_NAMES);
const WRITTEN = columnLists(SightingEntity, ['articleId', 'ownVersion', ...TRAIT_NAMES]);

export type NewSighting = Traits & Pick<Sighting, 'articleId' | 'ownVersion'>;

/** Whoever reads sightings in order to write them holds this, so two workers that meet one article store it once. */
export function lockSightings(tx: Queryable): Promise<void> {
  return takeLock(tx, 'sightings');
}

/** `articleId` is of the article that was made from the item: null for a secondary sighting, and once it is deleted. */
export function findKnownFingerprints(
  db: Queryable,
  fingerprints: string[],
): Promise<{ fingerprint: string; articleId: string | null }[]> {
  return db.prepared(
    `select found.* from unnest((select $1::bigint[])) as wanted,
     lateral (select fingerprint, case when own_version is null then article_id end as "articleId"
       from sightings where fingerprint = wanted limit 1) found`,
    [fingerprints],
  );
}

// The lateral limits also hold the planner to the indexes while a young table has no statistics.
// The inner selects hide the values from it, or it would plan each call anew, at ten times the cost of running it.
const WITH_A_KEY = SEARCHED.map((key, index) => {
  const column = columnLists(SightingEntity, [key]).columns;
  return `select found.* from unnest((select $${index + 3}::bigint[])) as wanted,
    lateral (select * from sightings where ${column} = wanted
      order by ${key === 'fingerprint' ? column : 'id'} desc limit ${MAX_ITEMS_PER_KEY}) found`;
});

const FIND_SIGHTINGS = `
  select distinct on (s.id) s.id, s.article_id as "articleId", mine.is_own as "isOwn", ${TRAITS.selected},
    s.own_version is not null as "isSecondary", (select is_public from articles where id = s.article_id) as "articleIsPublic",
    case when not mine.is_own then array(select doi_key::text from sightings
      where article_id = s.article_id and doi_key is not null) end as "articleDoiKeys",
    case when asked.is_import and not mine.is_own then array_remove(array(
      select case when o.own_version is null then a.external_id else o.own_version #>> '{publication,externalId}' end
      from sightings o join articles a on a.id = o.article_id
      where o.article_id = s.article_id and o.supplier = '${IMPORTS}'), null) end as "importedIds"
  from (${WITH_A_KEY.join(' union all ')}) s,
    (select $1 = '${IMPORTS}' as is_import, $2::boolean as is_public offset 0) asked,
    -- A private import must not rewrite what everybody reads.
    lateral (select s.supplier = $1 and (not asked.is_import or asked.is_public or s.own_version is not null
      or (select is_public from articles where id = s.article_id) is not true) as is_own) mine
  order by s.id`;

/** The sightings that have a key in common with any of the items, oldest first. */
export function findSightings(
  tx: Queryable,
  supplier: string,
  isPublic: boolean,
  items: Traits[],
): Promise<KnownSighting[]> {
  const keys = SEARCHED.map((name) => [
    ...new Set(items.map((item) => item[name]).filter((key) => key !== null)),
  ]);
  return tx.prepared(FIND_SIGHTINGS, [supplier, isPublic, ...keys]);
}

export async function insertSightings(
  tx: Queryable,
  supplier: string,
  sourceId: string | null,
  sightings: NewSighting[],
): Promise<void> {
  if (sightings.length === 0) return;
  await tx.prepared(
    `insert into sightings (supplier, source_id, ${WRITTEN.columns})
     select $2, $3, given.* from jsonb_to_recordset($1) as given (${WRITTEN.typed})`,
    [JSON.stringify(sightings), supplier, sourceId],
  );
}

export async function updateSightings(
  tx: Queryable,
  sightings: (NewSighting & { id: string })[],
): Promise<void> {
  if (sightings.length === 0) return;
  await tx.prepared(
    `update sightings s set (borrowed, ${WRITTEN.columns}) = (null, ${WRITTEN.given})
     from jsonb_to_recordset($1) as given (id bigint, ${WRITTEN.typed})
     where s.id = any($2::bigint[]) and s.id = given.id`,
    [JSON.stringify(sightings), sightings.map((sighting) => sighting.id)],
  );
}
