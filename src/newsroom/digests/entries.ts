import { requirePermission } from '../../accounts/index.js';
import { IS_RELEASED, visibleTo } from '../../articles/index.js';
import {
  groupedBy,
  Parameters,
  type Actor,
  type Context,
  type Identified,
  type Queryable,
} from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { findNewestStories, hasArrivedSince } from './choose-articles.js';
import type { PlanFilter } from './digest.entity.js';

const MAX_OTHER_SOURCES = 20;
const BRIEF_LENGTH = 400;

/** Another report of an entry's story, or a copy of one. */
export interface OtherSource {
  articleId: string;
  title: string;
  url: string | null;
  sourceName: string | null;
}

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

interface EntryRow extends Omit<DigestEntry, 'annotation'> {
  ownAnnotation?: string | null;
  gist: string;
}

/** The select list on `articles a` for an `EntryRow`, but for its other sources. */
const ENTRY_COLUMNS = `a.id as "articleId", a.title, a.url, a.byline,
  coalesce(a.published_at, a.listed_at) as "publishedAt",
  left(coalesce(nullif(a.summary, ''), a.text), ${2 * BRIEF_LENGTH}) as gist`;

/** SQL for the `OtherSource` list of `articles a`: the earliest of its story that had arrived by a time. */
function otherSourcesSql(actor: Actor, arrivedBy: string, parameters: Parameters): string {
  return `(
    select array(
      select json_build_object('articleId', a.id::text, 'title', a.title, 'url', a.url,
        'sourceName', (select name from sources where id = a.source_id))
      from articles a
      where a.story_id = own.story_id and a.id <> own.id and a.created_at <= ${arrivedBy}
        and ${visibleTo(actor, parameters)}
      order by a.listed_at, a.id limit ${MAX_OTHER_SOURCES}
    ) from (select a.id, a.story_id) own
  )`;
}

function toEntry(row: EntryRow): DigestEntry {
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
       and ${IS_RELEASED}
     order by e.position`,
    parameters.values,
  );
  const entries = rows.map((row) => ({ ...toEntry(row), digestId: row.digestId, version: row.version }));
  return groupedBy(digestIds, entries, (entry) => entry.digestId);
}

/** The entries that a digest of the latest arrivals would have. Nothing is stored. */
export async function entriesGatheredSince(
  ctx: Context,
  since: Date,
  filter: PlanFilter,
  limit: number,
): Promise<DigestEntry[]> {
  requirePermission(ctx.actor, 'read digests');
  const condition = (parameters: Parameters): string => hasArrivedSince(since, parameters);
  const chosen = await findNewestStories(ctx, { ...filter, origin: 'GATHERED', condition }, limit);
  const parameters = new Parameters();
  const rows = await ctx.db.query<EntryRow>(
    `select ${ENTRY_COLUMNS}, ${otherSourcesSql(ctx.actor, parameters.add(ctx.now()), parameters)} as "otherSources"
     from articles a where a.id = any(${parameters.add(chosen.map(({ id }) => id))}) order by a.listed_at desc, a.id desc`,
    parameters.values,
  );
  return rows.map(toEntry);
}

/**
 * Makes these the digest's articles. Those that it already had keep their annotations. An entry starts
 * at its digest's version, so that one that is removed and added again repeats no version that somebody saw.
 */
export async function setEntries(
  tx: Queryable,
  digestId: string,
  articles: Identified[],
  standForStories = false,
): Promise<void> {
  await tx.query(
    `with dropped as (delete from digest_entries where digest_id = $1 and article_id <> all($2::bigint[]))
     insert into digest_entries (digest_id, article_id, position, stands_for_story, version)
     select $1, a.id, chosen.position, $3, (select version from digests where id = $1)
     from unnest($2::bigint[]) with ordinality as chosen (id, position) join articles a using (id)
     for key share of a
     on conflict (digest_id, article_id) do update set position = excluded.position`,
    [digestId, articles.map(({ id }) => id), standForStories],
  );
}
