import { requirePermission } from '../../accounts/index.js';
import { visibleTo } from '../../articles/index.js';
import { groupedBy, Parameters, type Context, type Queryable } from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { otherSourcesSql, type OtherSource } from './other-sources.js';

export const MAX_ENTRIES = 1000;
const BRIEF_LENGTH = 400;

/** SQL on `digest_entries e`. An entry whose article is unpublished or in the trash is shown to nobody. */
export const IS_SHOWN = `exists (select from articles where id = e.article_id and status in ('GATHERED', 'PUBLISHED'))`;

export interface DigestEntry {
  articleId: string;
  title: string;
  url: string | null;
  byline: string | null;
  publishedAt: Date;
  annotation: string;
  otherSources: OtherSource[];
}

/** One of a stored digest, where a moderator can annotate it. */
export interface StoredEntry extends DigestEntry {
  digestId: string;
  /** Of its annotation. */
  version: number;
}

export interface EntryRow extends Omit<DigestEntry, 'annotation'> {
  ownAnnotation?: string | null;
  gist: string;
}

/** The select list on `articles a` for an `EntryRow`, but for its other sources. */
export const ENTRY_COLUMNS = `a.id as "articleId", a.title, a.url, a.byline,
  coalesce(a.published_at, a.listed_at) as "publishedAt",
  left(coalesce(nullif(a.summary, ''), a.text), ${2 * BRIEF_LENGTH}) as gist`;

export function toEntry(row: EntryRow): DigestEntry {
  const { articleId, url, byline, publishedAt, otherSources } = row;
  const title = toSingleLine(row.title) || 'Untitled';
  const annotation = row.ownAnnotation ?? (briefOf(row.gist) || briefOf(title));
  return { articleId, title, url, byline, publishedAt, annotation, otherSources };
}

/** The text on one line, cut at a word. */
export function briefOf(gist: string, length = BRIEF_LENGTH): string {
  const text = toSingleLine(gist);
  if (text.length <= length) return text;
  const lastSpace = text.lastIndexOf(' ', length - 1);
  const end = lastSpace > length / 2 ? lastSpace : length - 1;
  return `${toSingleLine(text.slice(0, end))}…`;
}

/** Each digest's entries that the caller may read, in order. */
export async function entriesOfDigests(ctx: Context, digestIds: readonly string[]): Promise<StoredEntry[][]> {
  requirePermission(ctx.actor, 'read digests');
  const parameters = new Parameters();
  const rows = await ctx.db.query<EntryRow & Pick<StoredEntry, 'digestId' | 'version'>>(
    `select e.digest_id as "digestId", e.version, e.annotation as "ownAnnotation", ${ENTRY_COLUMNS},
       case when e.stands_for_story then ${otherSourcesSql(ctx.actor, 'd.created_at', parameters)} else '{}' end
         as "otherSources"
     from digest_entries e join digests d on d.id = e.digest_id join articles a on a.id = e.article_id
     where e.digest_id = any(${parameters.add(digestIds)}) and ${visibleTo(ctx.actor, parameters)}
       and a.status in ('GATHERED', 'PUBLISHED')
     order by e.position`,
    parameters.values,
  );
  const entries = rows.map((row) => ({ ...toEntry(row), digestId: row.digestId, version: row.version }));
  return groupedBy(digestIds, entries, (entry) => entry.digestId);
}

/**
 * Makes these the digest's articles. Those that it already had keep their annotations. An entry starts
 * at its digest's version, so that one that is removed and added again repeats no version that somebody saw.
 */
export async function setEntries(
  tx: Queryable,
  digestId: string,
  articleIds: string[],
  standForStories = false,
): Promise<void> {
  await tx.query(
    `with dropped as (delete from digest_entries where digest_id = $1 and article_id <> all($2::bigint[]))
     insert into digest_entries (digest_id, article_id, position, stands_for_story, version)
     select $1, a.id, chosen.position, $3, (select version from digests where id = $1)
     from unnest($2::bigint[]) with ordinality as chosen (id, position) join articles a using (id)
     for key share of a
     on conflict (digest_id, article_id) do update set position = excluded.position`,
    [digestId, articleIds, standForStories],
  );
}
