// An article shows what its guests know and its own source does not, for as long as its readers may see those guests.
import { hash } from 'node:crypto';
import { markStale } from '../../articles/index.js';
import type { Transaction } from '../../platform/index.js';
import {
  DETAIL_GROUPS,
  detailsIn,
  NO_DETAILS,
  withMissingDetails,
  type Details,
} from '../identity/missing-details.js';

/** For a sighting `g` that is a guest, and its source `s`. */
export const GUEST_IS_PUBLIC = `coalesce(s.is_public, (g.own_version -> 'isPublic')::boolean)`;

interface Host extends Details {
  id: string;
  sightingId: string;
  borrowed: string[] | null;
  lenders: Details[] | null;
}

const FIND_HOSTS = `
  select a.id, own.id as "sightingId", own.borrowed, a.html, a.text, a.byline, a.authors, a.doi, a.venue,
    a.pdf_url as "pdfUrl",
    (select jsonb_agg(g.own_version -> 'publication' order by g.id)
     from sightings g left join sources s on s.id = g.source_id
     where g.article_id = a.id and g.own_version is not null and (not a.is_public or ${GUEST_IS_PUBLIC})) as lenders
  from sightings own join articles a on a.id = own.article_id
  where own.article_id = any($1::bigint[]) and own.own_version is null and (own.borrowed is not null
    or exists (select from sightings g where g.article_id = a.id and g.own_version is not null))`;

/** A hash of the value, so that one which has been replaced since, say by full text, counts as the article's own. */
function markOf(details: Details, field: keyof Details): string {
  return hash('sha1', `${field} ${details[field]}`, 'base64');
}

function borrowAfresh(
  host: Host,
): (Details & { id: string; sightingId: string; borrowed: string[] | null })[] {
  const { lenders, ...own } = host;
  for (const group of DETAIL_GROUPS) {
    if (host.borrowed?.includes(markOf(host, group[0]))) Object.assign(own, detailsIn(NO_DETAILS, group));
  }
  const filled = withMissingDetails(own, lenders ?? []);
  const fields = DETAIL_GROUPS.map(([field]) => field);
  if (fields.every((field) => filled[field] === host[field])) return [];
  const marks = fields.filter((field) => filled[field] !== own[field]).map((field) => markOf(filled, field));
  return [{ ...filled, borrowed: marks.length > 0 ? marks : null }];
}

/** Brings the articles' borrowed details up to date. Returns those whose text or authors changed. */
export async function borrowDetails(tx: Transaction, articleIds: string[], now: Date): Promise<string[]> {
  if (articleIds.length === 0) return [];
  const changes = (await tx.query<Host>(FIND_HOSTS, [articleIds])).flatMap(borrowAfresh);
  if (changes.length === 0) return [];
  const rows = await tx.query<{ id: string; rewritten: boolean }>(
    `with i as materialized (
       select i.*, (select (html, byline) is distinct from (i.html, i.byline) from articles where id = i.id) as rewritten
       from jsonb_to_recordset($1) as i(id bigint, "sightingId" bigint, borrowed text[], html text, text text,
         byline text, authors text[], doi text, venue text, "pdfUrl" text)
     ), marked as (update sightings s set borrowed = i.borrowed from i where s.id = i."sightingId")
     update articles a set (html, text, byline, authors, doi, venue, pdf_url, updated_at, content_version) =
       (i.html, i.text, i.byline, i.authors, i.doi, i.venue, i."pdfUrl", $2, a.content_version + i.rewritten::int)
     from i where a.id = i.id returning a.id, i.rewritten`,
    [JSON.stringify(changes), now],
  );
  const rewrittenIds = rows.filter((row) => row.rewritten).map((row) => row.id);
  if (rewrittenIds.length > 0) await markStale(tx, rewrittenIds, 'analyse');
  return rewrittenIds;
}
