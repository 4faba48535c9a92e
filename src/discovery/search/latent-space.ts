import {
  binaryByteaArray,
  runInThread,
  takeLease,
  VersionedCache,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { buildSpace, placeTexts, type LatentSpace } from '../../text/latent/index.js';
import { lockIndex } from '../../pipeline/index.js';

export interface StoredSpace extends LatentSpace {
  id: number;
}

/** Of an entry's stems, as much as says what the article is about. */
export const OPENING_CHARACTERS = 4000;
const OPENING_STEMS = `left(e.stems, ${OPENING_CHARACTERS})`;

const FEWEST_ARTICLES = 50;
const SAMPLE_SIZE = 5000;
/** A new space is built once this share of the articles has been indexed since the last. */
const NEW_SHARE = 0.25;
const ARTICLES_PER_FOLDING = 2000;

type SpaceRow = { id: number; dimensions: number; terms: string[]; basis: Buffer; centres: Buffer };

/** Null until enough articles have come for one to be built. */
export const latentSpace = new VersionedCache('(select coalesce(max(id), 0) from latent_spaces)', readSpace);

async function readSpace(db: Queryable): Promise<StoredSpace | null> {
  const [row] = await db.query<SpaceRow>(
    'select id, dimensions, to_json(terms) as terms, basis, centres from latent_spaces order by id desc limit 1',
  );
  if (!row) return null;
  const floats = (bytes: Buffer): Float32Array => new Float32Array(Uint8Array.from(bytes).buffer);
  const rows = new Map(row.terms.map((term, place) => [term, place]));
  return {
    id: row.id,
    dimensions: row.dimensions,
    rows,
    basis: floats(row.basis),
    centres: floats(row.centres),
  };
}

/** Builds a new space if one is due, and folds in the articles that the current one lacks. */
export async function maintainLatentSpace(ctx: Context): Promise<void> {
  await buildIfDue(ctx);
  const space = await latentSpace.get(ctx);
  while (space && !ctx.stopping.aborted && (await foldInNext(ctx, space)));
}

async function buildIfDue(ctx: Context): Promise<void> {
  const [due] = await ctx.db.query<{ lastEntry: number }>(
    `select last_entry as "lastEntry" from search_state
     where last_entry - (select coalesce(max(id), 0) from latent_spaces) >= entry_count * ${NEW_SHARE}
       and exists (select from search_entries where not is_teaser offset ${FEWEST_ARTICLES - 1})`,
  );
  const lease = due && (await takeLease(ctx, 'latent space'));
  if (lease) await build(ctx, due.lastEntry).finally(() => lease.release());
}

/** A space's id is the last entry that had been indexed when its build began. */
async function build(ctx: Context, id: number): Promise<void> {
  const sample = await ctx.db.query<{ stems: string }>(
    `select ${OPENING_STEMS} as stems from search_entries e
     where e.entry in (
       select entry from search_entries where not is_teaser order by hashint4(entry) limit ${SAMPLE_SIZE})
     order by e.entry`,
  );
  if (sample.length < FEWEST_ARTICLES) return;
  const { dimensions, rows, basis, centres } = await runInThread(
    buildSpace,
    sample.map(({ stems }) => stems),
  );
  await ctx.transaction(async (tx) => {
    await lockIndex(tx);
    await tx.query('delete from latent_spaces where id < $1', [id]);
    await tx.query(
      `insert into latent_spaces (id, dimensions, terms, basis, centres) values ($1, $2, $3, $4, $5) on conflict do nothing`,
      [id, dimensions, [...rows.keys()], Buffer.from(basis.buffer), Buffer.from(centres.buffer)],
    );
  });
}

/** False when there is nothing left, or another server is at the same work. */
async function foldInNext(ctx: Context, space: StoredSpace): Promise<boolean> {
  const rows = await ctx.db.query<{ id: string; entry: number; stems: string }>(
    `select e.article_id as id, e.entry, ${OPENING_STEMS} as stems from search_entries e
     where e.entry > (select folded_through from latent_spaces where id = $1) and not e.is_teaser
     order by e.entry limit ${ARTICLES_PER_FOLDING}`,
    [space.id],
  );
  if (rows.length === 0) return false;
  const places = await runInThread(placeTexts, { space, texts: rows.map(({ stems }) => stems) });
  return ctx.transaction(async (tx) => {
    const claimed = await tx.query(
      'update latent_spaces set folded_through = $2 where id = $1 and folded_through < $3 returning id',
      [space.id, rows.at(-1)?.entry, rows[0]?.entry],
    );
    if (claimed.length === 0) return false;
    await tx.query(
      `insert into latent_vectors (article_id, space_id, cluster, vector)
       select n.id, $1, n.cluster, n.vector from unnest($2::bigint[], $3::int[], $4::bytea[]) as n (id, cluster, vector)
       join articles a on a.id = n.id for key share of a
       on conflict (article_id) do update
         set space_id = excluded.space_id, cluster = excluded.cluster, vector = excluded.vector`,
      [
        space.id,
        rows.map(({ id }) => id),
        places.map(({ cluster }) => cluster),
        binaryByteaArray(places.map(({ vector }) => Buffer.from(vector.buffer))),
      ],
    );
    return true;
  });
}
