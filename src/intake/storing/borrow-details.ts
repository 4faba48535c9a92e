// An article shows details that its own source lacks and a secondary sighting has, while its readers may see that one.
import { hash } from 'node:crypto';
import { pick } from 'es-toolkit/object';
import { ArticleEntity, updateArticles } from '../../articles/index.js';
import { columnLists } from '../../platform/database/column-lists.js';
import type { Transaction } from '../../platform/index.js';
import { completePublication } from '../../sources/index.js';
import { DETAIL_GROUPS, withMissingDetails, type Details } from '../identity/missing-details.js';
import { SUPPLIER_IS_PUBLIC } from './secondary-sightings.js';

interface Borrower extends Details {
  id: string;
  sightingId: string;
  borrowed: string[] | null;
  lenders: Details[] | null;
}

const FIND_BORROWERS = `
  select a.id, own.id as "sightingId", own.borrowed, ${columnLists(ArticleEntity, DETAIL_GROUPS.flat()).selected},
    (select jsonb_agg(s.own_version -> 'publication' order by s.id) from sightings s
     where s.article_id = a.id and s.own_version is not null and (not a.is_public or ${SUPPLIER_IS_PUBLIC})) as lenders
  from sightings own join articles a on a.id = own.article_id
  where own.article_id = any($1::bigint[]) and own.own_version is null and (own.borrowed is not null
    or exists (select from sightings s where s.article_id = a.id and s.own_version is not null))`;

/** A hash of the value, so that one which has been replaced since, say by full text, counts as the article's own. */
function markOf(details: Details, field: keyof Details): string {
  return hash('sha1', `${field} ${details[field]}`, 'base64');
}

/** Empty if nothing changes. */
function borrowAfresh({ lenders, ...shown }: Borrower): Omit<Borrower, 'lenders'>[] {
  const giveBack = DETAIL_GROUPS.filter(([field]) => shown.borrowed?.includes(markOf(shown, field))).flat();
  const own = { ...shown, ...pick(completePublication({}, null), giveBack) };
  const filled = withMissingDetails(own, lenders ?? []);
  const fields = DETAIL_GROUPS.map(([field]) => field);
  if (fields.every((field) => filled[field] === shown[field])) return [];
  const marks = fields.filter((field) => filled[field] !== own[field]).map((field) => markOf(filled, field));
  return [{ ...filled, borrowed: marks.length > 0 ? marks : null }];
}

/** Brings the articles' borrowed details up to date. Returns those that the pipeline has work for. */
export async function borrowDetails(tx: Transaction, articleIds: string[], now: Date): Promise<string[]> {
  if (articleIds.length === 0) return [];
  const changes = (await tx.query<Borrower>(FIND_BORROWERS, [articleIds])).flatMap(borrowAfresh);
  if (changes.length === 0) return [];
  await tx.query(
    `update sightings s set borrowed = given.borrowed
     from jsonb_to_recordset($1) as given ("sightingId" bigint, borrowed text[]) where s.id = given."sightingId"`,
    [JSON.stringify(changes, ['sightingId', 'borrowed'])],
  );
  const updated = await updateArticles(tx, changes, now);
  return updated.filter(({ staleFrom }) => staleFrom !== null).map(({ id }) => id);
}
