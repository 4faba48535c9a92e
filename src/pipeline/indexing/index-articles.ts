import { setImmediate } from 'node:timers/promises';
import { TEASER_COLUMNS } from '../../articles/index.js';
import { binaryIntArray, type Context, type Queryable } from '../../platform/index.js';
import { indexTerms, type IndexTerms } from '../../text/search/index-terms.js';
import { POSTING_BYTES, toCode, writePosting } from '../../text/search/postings.js';
import { lockIndex, packRecentPostings } from './index-store.js';

interface Version {
  id: string;
  contentVersion: number;
  /** Set when it stands in for the body. */
  teaser: string | null;
}

interface Text {
  title: string;
  byline: string | null;
  tags: string;
  body: string;
}

type Entry = Version & IndexTerms & { entry: number };

export const MAX_BODY_CHARACTERS = 200_000;
const MAX_HEADING_CHARACTERS = 5000;
const ENTRIES_PER_PACKING = 1000;

/** A priced article gets two entries: one for its text, and one for its teaser. */
export async function indexArticles(ctx: Context, ids: string[]): Promise<void> {
  const vocabulary = new Map<string, string>();
  const versions: (Version & IndexTerms)[] = [];
  for (const { title, byline, tags, body, ...version } of await readTexts(ctx.db, ids)) {
    const labels = [byline ?? '', ...tags.split('\n')];
    versions.push({ ...version, ...indexTerms({ title, labels, body }, vocabulary) });
    // Lets requests through during a large batch.
    await setImmediate();
  }
  await ctx.transaction((tx) => addToIndex(tx, versions, vocabulary));
}

function readTexts(db: Queryable, ids: string[]): Promise<(Version & Text)[]> {
  return db.query(
    `select a.id, a.content_version as "contentVersion", v.teaser, coalesce(v.teaser, left(a.text, $2)) as body,
       left(a.title, $3) as title, left(a.byline, $3) as byline, left(array_to_string(a.tags, E'\\n'), $3) as tags
     from articles a, lateral (select null union all select ${TEASER_COLUMNS.text} where a.price is not null) v (teaser)
     where a.id = any($1) order by a.id`,
    [ids, MAX_BODY_CHARACTERS, MAX_HEADING_CHARACTERS],
  );
}

async function addToIndex(
  tx: Queryable,
  versions: (Version & IndexTerms)[],
  vocabulary: Map<string, string>,
): Promise<void> {
  const state = await lockIndex(tx);
  const numbered = versions.map((version, index) => ({ ...version, entry: state.lastEntry + index + 1 }));
  const entries = await storeEntries(tx, numbered);
  const lastEntry = entries.at(-1)?.entry;
  if (!lastEntry) return;
  await storePostings(tx, entries, lastEntry);
  await tx.prepared(
    `with words as (
       insert into search_words (word, term)
       select * from unnest(string_to_array($1, E'\\n'), string_to_array($2, E'\\n')) on conflict do nothing
     )
     update search_state set last_entry = $3, entry_count = entry_count + $4, total_length = total_length + $5`,
    [
      [...vocabulary.keys()].join('\n'),
      [...vocabulary.values()].join('\n'),
      lastEntry,
      entries.length,
      entries.reduce((sum, { length }) => sum + length, 0),
    ],
  );
  if (lastEntry - state.packedThrough >= ENTRIES_PER_PACKING) await packRecentPostings(tx);
}

/** Returns those that were stored: since they were read, some may have been deleted or changed. */
async function storeEntries(tx: Queryable, entries: Entry[]): Promise<Entry[]> {
  const rows = await tx.query<{ entry: number }>(
    `insert into search_entries as e (article_id, entry, content_version, length, stems, teaser, is_teaser)
     select n.*, n.teaser is not null
     from unnest($1::bigint[], $2::int[], $3::int[], $4::int[], $5::text[], $6::text[])
       as n (id, entry, content_version, length, stems, teaser)
     join articles a on a.id = n.id and (n.teaser is null or n.teaser = ${TEASER_COLUMNS.text}) for key share of a
     on conflict (article_id, is_teaser) do update
       set entry = excluded.entry, content_version = excluded.content_version,
         length = excluded.length, stems = excluded.stems, teaser = excluded.teaser
       where e.content_version <= excluded.content_version
     returning entry`,
    (['id', 'entry', 'contentVersion', 'length', 'stems', 'teaser'] as const).map((column) =>
      entries.map((entry) => entry[column]),
    ),
  );
  const stored = new Set(rows.map((row) => row.entry));
  return entries.filter(({ entry }) => stored.has(entry));
}

async function storePostings(tx: Queryable, entries: Entry[], lastEntry: number): Promise<void> {
  const byTerm = new Map<string, { entry: number; code: number }[]>();
  let count = 0;
  for (const { entry, frequencies, length } of entries) {
    count += frequencies.size;
    for (const [term, frequency] of frequencies) {
      let postings = byTerm.get(term);
      if (!postings) byTerm.set(term, (postings = []));
      postings.push({ entry, code: toCode(frequency, length) });
    }
  }

  // One value that the database cuts up travels as it is; `pg` would spell out an array of them in hex.
  const bytes = Buffer.allocUnsafe(count * POSTING_BYTES);
  const starts: number[] = [];
  const sizes: number[] = [];
  let end = 0;
  for (const postings of byTerm.values()) {
    starts.push(end + 1);
    sizes.push(postings.length * POSTING_BYTES);
    for (const { entry, code } of postings) end = writePosting(bytes, end, entry, code);
  }
  await tx.prepared(
    `insert into search_recent_postings (last_entry, term, postings)
     select $1, term, substring($2::bytea from start for size)
     from unnest(string_to_array($3, E'\\n'), $4::int[], $5::int[]) as t (term, start, size)`,
    [lastEntry, bytes, [...byTerm.keys()].join('\n'), binaryIntArray(starts), binaryIntArray(sizes)],
  );
}
