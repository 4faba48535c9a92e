// Analysing a large store would take hours, so it is made of copies of the rows that Gleaner wrote for a small one.
import type pg from 'pg';
import { ENTRIES_PER_BLOCK } from '../../src/pipeline/indexing/index-store.js';
import { POSTING_BYTES } from '../../src/text/search/postings.js';

export const GATHERED = 2000;

const shifted = (column: string): string => `${column} + copy * ${GATHERED}`;
const varied = (column: string): string => `${column} # copy`;
const byArticle = { article_id: shifted('article_id') };

/** Each table that is copied, with the columns that differ in a copy. The first column picks the originals. */
const COPIED: Record<string, Record<string, string>> = {
  stories: { id: shifted('id') },
  articles: {
    id: shifted('id'),
    duplicate_of_id: shifted('duplicate_of_id'),
    story_id: shifted('story_id'),
    listed_at: 'listed_at - copy * step',
    published_at: 'published_at - copy * step',
    created_at: 'created_at - copy * step',
    url: `url || '/' || copy`,
    external_id: `external_id || '/' || copy`,
  },
  sightings: {
    ...byArticle,
    id: shifted('id'),
    ...Object.fromEntries(['fingerprint', 'id_key', 'url_key', 'title_key'].map((key) => [key, varied(key)])),
  },
  article_analyses: byArticle,
  article_entities: byArticle,
  category_guesses: byArticle,
  latent_vectors: byArticle,
  search_entries: { ...byArticle, entry: shifted('entry') },
};

/** The originals become the newest slice of the past year, and each copy the slice before the last. */
export function multiplyingSteps(copies: number): ((db: pg.Client) => Promise<unknown>)[] {
  const step = `interval '365 days' / ${copies}`;
  const date = `now() - ${step} * (1 - id::float8 / ${GATHERED})`;
  const copyNumbers = Array.from({ length: copies - 1 }, (_, index) => index + 1);
  return [
    // Generated texts never tell of one event, so half of them are put into stories of four.
    (db) =>
      db.query(`update articles a set listed_at = ${date}, published_at = ${date}, created_at = ${date},
        story_id = (select story_id from articles where id = case when a.id % 8 > 3 then a.id - a.id % 4 else a.id end)`),
    (db) => db.query(KEEP_POSTINGS),
    ...copyNumbers.map((copy) => async (db: pg.Client) => {
      for (const table of Object.keys(COPIED)) await copyRows(db, table, copy, step);
      if (copy === copies - 1 || blockOf(copy) !== blockOf(copy + 1)) await writeBlock(db, copy);
    }),
    (db) =>
      db.query(`drop table original_postings;
        update search_state set last_entry = last_entry * ${copies}, packed_through = last_entry * ${copies},
          entry_count = entry_count * ${copies}, total_length = total_length * ${copies};
        update term_frequencies set articles = articles * ${copies};
        select setval('articles_id_seq', ${copies * GATHERED}), setval('stories_id_seq', ${copies * GATHERED}),
          setval('sightings_id_seq', ${copies * GATHERED})`),
  ];
}

async function copyRows(db: pg.Client, table: string, copy: number, step: string): Promise<void> {
  const changes = COPIED[table] ?? {};
  const { fields } = await db.query(`select * from ${table} limit 0`);
  await db.query(
    `insert into ${table} select ${fields.map(({ name }) => changes[name] ?? `"${name}"`).join()}
     from ${table}, (select ${copy} as copy, ${step} as step) constants
     where ${Object.keys(changes)[0]} <= ${GATHERED}`,
  );
}

const KEEP_POSTINGS = `
  create table original_postings as
    select term, string_agg(postings, '') as postings
    from (select term, postings from search_postings union all select term, postings from search_recent_postings) p
    group by term;
  truncate search_postings, search_recent_postings`;

const blockOf = (copy: number): number => Math.floor(((copy + 1) * GATHERED) / ENTRIES_PER_BLOCK);

/** Writes the postings of all the copies in the block that ends with this one. */
async function writeBlock(db: pg.Client, lastCopy: number): Promise<void> {
  const block = blockOf(lastCopy);
  const copies = [...Array(lastCopy + 1).keys()].filter((copy) => blockOf(copy) === block);
  const { rows } = await db.query<{ term: string; postings: Buffer }>('select * from original_postings');
  const lists = rows.map(({ postings }) => Buffer.concat(copies.map((copy) => renumbered(postings, copy))));
  await db.query(
    `insert into search_postings (block, term, postings)
     select $1, * from unnest($2::text[], $3::bytea[])`,
    [block, rows.map(({ term }) => term), lists],
  );
}

function renumbered(original: Buffer, copy: number): Buffer {
  const postings = Buffer.from(original);
  for (let offset = 0; offset < postings.length; offset += POSTING_BYTES) {
    postings.writeUInt32LE(postings.readUInt32LE(offset) + copy * GATHERED, offset);
  }
  return postings;
}
