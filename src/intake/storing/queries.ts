// Each statement takes a whole batch as arrays or as one JSON value.
import { binaryTextArray, type Queryable } from '../../platform/index.js';
import type { Publication } from '../../sources/index.js';
import { MAX_ITEMS_PER_KEY, type KnownSighting } from '../identity/identify.js';
import type { Traits } from '../identity/traits.js';

const DETAILS = `"externalId" text, title text, url text, byline text, authors text[], doi text, venue text,
  "imageUrl" text, "pdfUrl" text, enclosures jsonb, tags text[], language text,
  "publishedAt" timestamptz, "datePrecision" text`;
const DETAIL_NAMES = DETAILS.replace(/ [a-z[\]]+(?=,|$)/g, '');
const TRAITS = `fingerprint bigint, "idKey" bigint, "urlKey" bigint, "doiKey" bigint, "titleKey" bigint,
  "textKey" bigint, "datedAt" float8, "titleSketch" text, "textSketch" text, "arxivKey" bigint,
  "workKey" bigint, families text, "isScholarly" boolean`;
const TRAIT_COLUMNS = `fingerprint, id_key, url_key, doi_key, title_key, text_key, dated_at, title_sketch, text_sketch,
  arxiv_key, work_key, families, is_scholarly`;
const TRAIT_VALUES = `i.fingerprint, i."idKey", i."urlKey", i."doiKey", i."titleKey", i."textKey", i."datedAt",
  i."titleSketch", i."textSketch", i."arxivKey", i."workKey", i.families, i."isScholarly"`;

/** The one carrier of all imported files, public or not. */
export const IMPORTS = 'import';

/** `articleId` is of the article that was made from the item: null for a guest, and once it is deleted. */
export function findKnownFingerprints(
  db: Queryable,
  fingerprints: string[],
): Promise<{ fingerprint: string; articleId: string | null }[]> {
  return db.prepared(
    `select found.* from unnest($1::bigint[]) as wanted,
     lateral (select fingerprint, case when own_version is null then article_id end as "articleId"
       from sightings where fingerprint = wanted limit 1) found`,
    [fingerprints],
  );
}

// The lateral limits also hold the planner to the indexes while a young table has no statistics.
const FIND_SIGHTINGS = `
  select distinct on (s.id) s.id, s.article_id as "articleId", mine.is_own as "isOwn",
    s.own_version is not null as "isGuest", (select is_public from articles where id = s.article_id) as "articleIsPublic",
    s.fingerprint, s.id_key as "idKey", s.url_key as "urlKey", s.doi_key as "doiKey", s.title_key as "titleKey",
    s.text_key as "textKey", s.dated_at as "datedAt", s.title_sketch as "titleSketch", s.text_sketch as "textSketch",
    s.arxiv_key as "arxivKey", s.work_key as "workKey", s.families, s.is_scholarly as "isScholarly",
    case when not mine.is_own then array(select doi_key::text from sightings
      where article_id = s.article_id and doi_key is not null) end as "articleDoiKeys",
    case when $1 = '${IMPORTS}' and not mine.is_own then array_remove(array(
      select case when o.own_version is null then a.external_id else o.own_version #>> '{publication,externalId}' end
      from sightings o join articles a on a.id = o.article_id
      where o.article_id = s.article_id and o.carrier = '${IMPORTS}'), null) end as "importedIds"
  from (${['fingerprint', 'id_key', 'url_key', 'doi_key', 'title_key', 'arxiv_key', 'work_key', 'text_key']
    .map(
      (column, index) => `select found.* from unnest($${index + 3}::bigint[]) as wanted,
        lateral (select * from sightings where ${column} = wanted
          order by ${column === 'fingerprint' ? column : 'id'} desc limit ${MAX_ITEMS_PER_KEY}) found`,
    )
    .join(' union all ')}) s,
    -- A private import must not rewrite what everybody reads.
    lateral (select s.carrier = $1 and ($1 <> '${IMPORTS}' or $2 or s.own_version is not null
      or (select is_public from articles where id = s.article_id) is not true) as is_own) mine
  order by s.id`;

/** The sightings that have a key in common with any of the items, oldest first. */
export function findSightings(
  tx: Queryable,
  carrier: string,
  isPublic: boolean,
  items: Traits[],
): Promise<KnownSighting[]> {
  const keys = (
    ['fingerprint', 'idKey', 'urlKey', 'doiKey', 'titleKey', 'arxivKey', 'workKey', 'textKey'] as const
  ).map((name) => [...new Set(items.map((item) => item[name]).filter((key) => key !== null))]);
  return tx.prepared(FIND_SIGHTINGS, [carrier, isPublic, ...keys]);
}

export interface Owner {
  sourceId: string | null;
  isPublic: boolean;
}

/** Returns the new ids in the publications' order. */
export async function insertArticles(
  tx: Queryable,
  publications: Publication[],
  owner: Owner,
  firstSeenAt: Date,
): Promise<string[]> {
  if (publications.length === 0) return [];
  const rows = await tx.prepared<{ id: string }>(
    `insert into articles (origin, status, source_id, source_ids, is_public, created_at, updated_at, published_at,
       listed_at, date_precision, external_id, title, url, byline, authors, doi, venue, html, text, image_url,
       pdf_url, enclosures, tags, language)
     select 'GATHERED', 'GATHERED', $2::bigint, array_remove(array[$2::bigint], null), $3, $4, $4,
       coalesce("publishedAt", $4), least("publishedAt", $4), "datePrecision", "externalId", title, url, byline,
       authors, doi, venue, html, text, "imageUrl", "pdfUrl", enclosures, tags, language
     from rows from (jsonb_to_recordset($1) as (${DETAILS}), unnest($5::text[]), unnest($6::text[]))
       as i(${DETAIL_NAMES}, html, text)
     returning id`,
    [
      JSON.stringify(
        publications.map((publication) => ({ ...publication, html: undefined, text: undefined })),
      ),
      owner.sourceId,
      owner.isPublic,
      firstSeenAt,
      binaryTextArray(publications.map((publication) => publication.html)),
      binaryTextArray(publications.map((publication) => publication.text)),
    ],
  );
  return rows.map((row) => row.id);
}

/** Returns the articles in which anything changed, and whether that was something that search reads. */
export async function updateArticles(
  tx: Queryable,
  edits: (Publication & { id: string })[],
  now: Date,
): Promise<{ id: string; isRewritten: boolean }[]> {
  if (edits.length === 0) return [];
  const columns = `a.external_id, a.title, a.url, a.byline, a.authors, a.doi, a.venue, a.html, a.text, a.image_url,
    a.pdf_url, a.enclosures, a.tags, a.published_at, a.date_precision`;
  const values = `i."externalId", i.title, i.url, i.byline, i.authors, i.doi, i.venue, i.html, i.text, i."imageUrl",
    i."pdfUrl", i.enclosures, i.tags, coalesce(i."publishedAt", a.published_at),
    coalesce(i."datePrecision", a.date_precision)`;
  return tx.prepared(
    `with i as materialized (
       select i.*, (select (title, html, byline, tags) is distinct from (i.title, i.html, i.byline, i.tags)
         from articles where id = i.id) as rewritten
       from jsonb_to_recordset($1) as i(id bigint, html text, text text, ${DETAILS})
     )
     update articles a set (${columns.replaceAll('a.', '')}) = (${values}), updated_at = $2,
       listed_at = least(coalesce(i."publishedAt", a.published_at), a.created_at),
       content_version = a.content_version + i.rewritten::int
     from i where a.id = any($3::bigint[]) and a.id = i.id and (${columns}) is distinct from (${values})
     returning a.id, i.rewritten as "isRewritten"`,
    [JSON.stringify(edits), now, edits.map((edit) => edit.id)],
  );
}

/** An item as a guest's own carrier gave it. */
export interface OwnVersion {
  publication: Publication;
  /** For a carrier that is no source, and so has no flag of its own. */
  isPublic: boolean;
}

export async function insertSightings(
  tx: Queryable,
  carrier: string,
  sourceId: string | null,
  sightings: (Traits & { articleId?: string; ownVersion?: OwnVersion })[],
): Promise<void> {
  if (sightings.length === 0) return;
  await tx.prepared(
    `insert into sightings (carrier, source_id, article_id, own_version, ${TRAIT_COLUMNS})
     select $2, $3, i."articleId", i."ownVersion", ${TRAIT_VALUES}
     from jsonb_to_recordset($1) as i("articleId" bigint, "ownVersion" jsonb, ${TRAITS})`,
    [JSON.stringify(sightings), carrier, sourceId],
  );
}

export async function updateSightings(
  tx: Queryable,
  sightings: (Traits & { id: string; ownVersion?: OwnVersion })[],
): Promise<void> {
  if (sightings.length === 0) return;
  await tx.prepared(
    `update sightings s set (borrowed, own_version, ${TRAIT_COLUMNS}) = (null, i."ownVersion", ${TRAIT_VALUES})
     from jsonb_to_recordset($1) as i(id bigint, "ownVersion" jsonb, ${TRAITS})
     where s.id = any($2::bigint[]) and s.id = i.id`,
    [JSON.stringify(sightings), sightings.map((sighting) => sighting.id)],
  );
}

export async function addToCarriers(
  tx: Queryable,
  articleIds: string[],
  sourceId: string | null,
): Promise<void> {
  if (articleIds.length === 0 || sourceId === null) return;
  await tx.prepared(
    `update articles set source_ids = array_remove(source_ids, $2::bigint) || $2::bigint
     where id = any($1::bigint[])`,
    [articleIds, sourceId],
  );
}
