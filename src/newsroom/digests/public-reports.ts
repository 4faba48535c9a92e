// What those who are not staff get of a digest, which may hold private articles.
import { can, requirePermission } from '../../accounts/index.js';
import { groupedBy, Refusal, type Actor, type Context, type Queryable } from '../../platform/index.js';

export interface Entry {
  articleId: string;
  /** A moderator's note from the digest. */
  annotation: string | null;
}

const ORIGINAL = 'coalesce(a.duplicate_of_id, a.id)';

/**
 * SQL for the id of what readers get for `digest_entries e` and its `articles a`, or null: the article if it is
 * public, else a public report of its story. First choice is one that the digest holds anyway, so that no story is
 * told twice; then a copy, a free one, the latest.
 */
export const PUBLIC_REPORT = `case when a.is_public then a.id when a.status = 'GATHERED' then (
  select other.id from articles other
  where other.is_public
    and (other.story_id = a.story_id or other.id = ${ORIGINAL} or other.duplicate_of_id = ${ORIGINAL})
  order by exists (select from digest_entries where digest_id = e.digest_id and article_id = other.id) desc,
    other.repeats_public, coalesce(other.duplicate_of_id, other.id) = ${ORIGINAL} desc,
    other.price is null desc, other.listed_at desc, other.id desc
  limit 1
) end`;

interface ReportedEntry extends Entry {
  digestId: string;
  reportId: string | null;
}

/** Each digest's entries in order. A public report goes to its own entry, or else to the first that it stands in for. */
async function readReports(db: Queryable, digestIds: readonly string[]): Promise<ReportedEntry[][]> {
  const rows = await db.query<ReportedEntry>(
    `select digest_id as "digestId", article_id as "articleId", annotation,
       case when row_number() over claimants = 1 then report_id end as "reportId"
     from (
       select e.*, ${PUBLIC_REPORT} as report_id
       from digest_entries e join articles a on a.id = e.article_id where e.digest_id = any($1) offset 0
     ) entries
     window claimants as (partition by digest_id, report_id order by article_id = report_id desc, position)
     order by position`,
    [digestIds],
  );
  return groupedBy(digestIds, rows, (row) => row.digestId);
}

/**
 * The digest's entries, with public reports in place of what the reader may not read. An entry that has none stays,
 * so read the articles with the reader's rights.
 */
export async function entriesFor(
  reader: Pick<Actor, 'role'>,
  db: Queryable,
  digestId: string,
): Promise<Entry[]> {
  const [entries = []] = await readReports(db, [digestId]);
  const isStaff = can(reader, 'read gathered articles');
  return entries.map(({ articleId, annotation, reportId }) =>
    isStaff || reportId === null || reportId === articleId
      ? { articleId, annotation }
      : // The annotation may retell the private article.
        { articleId: reportId, annotation: null },
  );
}

/** For each digest, the ids of the articles that readers would get now. */
export async function readerArticlesOfDigests(ctx: Context, ids: readonly string[]): Promise<string[][]> {
  requirePermission(ctx.actor, 'read digests');
  const digests = await readReports(ctx.db, ids);
  return digests.map((entries) => entries.flatMap((entry) => entry.reportId ?? []));
}

export async function requireDigestForReaders(db: Queryable, digestId: string): Promise<void> {
  const [entries = []] = await readReports(db, [digestId]);
  if (entries.every((entry) => entry.reportId === null)) throw nothingForReaders('digest');
}

export function nothingForReaders(what: 'digest' | 'issue'): Refusal {
  return new Refusal(
    'CONFLICT',
    `Readers would get nothing: this ${what} holds no public article, and private ones are for staff only.`,
  );
}
