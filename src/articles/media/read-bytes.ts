// The one way out for an image's bytes. Those that were stored with their metadata lose it before anybody gets them.
import pLimit from 'p-limit';
import { defineEvent, Refusal, type Context, type Queryable } from '../../platform/index.js';
import { laterTables } from '../later-tables.js';
import { setArticleMedia } from '../writer/index.js';
import { describeImage, type ArticleImage, type Image } from './image.js';
import { withoutMetadata } from './metadata.js';

const IMAGES_PER_JOB = 20;
/** One statement for a whole photo would keep everybody else waiting. */
const SLICE_BYTES = 256 * 1024;

type Database = Context['db'];

/** Images after this hash may still have their metadata. */
export const imageCleaningDue = defineEvent<{ after: string }>('image cleaning due');

// So that many requests for one image clean it once.
const inTurn = pLimit(1);

/** Checks no permission. Leaves out an image that is too damaged to be rid of its metadata. */
export async function readImageBytes(db: Database, hashes: string[]): Promise<Map<string, Buffer>> {
  const rows = await db.query<{ hash: string; size: number; isClean: boolean }>(
    'select hash, length(bytes) as size, clean_hash is not null as "isClean" from media where hash = any($1)',
    [hashes],
  );
  const images = new Map<string, Buffer>();
  for (const { hash, size, isClean } of rows) {
    const bytes = await (isClean ? readInSlices(db, hash, size) : inTurn(() => cleanImage(db, hash)));
    if (bytes) images.set(hash, bytes);
  }
  return images;
}

/** Null if it is deleted meanwhile. A clean image never changes, so its slices fit together. */
async function readInSlices(db: Database, hash: string, size: number): Promise<Buffer | null> {
  const slices: Buffer[] = [];
  for (let start = 0; start < size; start += SLICE_BYTES) {
    const [row] = await db.prepared<{ slice: Buffer }>(
      `select substr(bytes, $2, ${SLICE_BYTES}) as slice from media where hash = $1`,
      [hash, start + 1],
    );
    if (!row) return null;
    slices.push(row.slice);
  }
  return Buffer.concat(slices);
}

/** Goes through the images that nobody has asked for yet. */
export async function cleanStoredImages(ctx: Context, { after }: { after: string }): Promise<void> {
  const rows = await ctx.db.query<{ hash: string }>(
    `select hash from media where hash > $1 and clean_hash is null order by hash limit ${IMAGES_PER_JOB}`,
    [after],
  );
  for (const { hash } of rows) {
    ctx.stopping.throwIfAborted();
    if (!(await inTurn(() => cleanImage(ctx.db, hash)))) {
      ctx.log.warn({ hash }, 'An image cannot be read to remove its metadata, and is not served.');
    }
  }
  const last = rows.at(-1)?.hash;
  if (last) await ctx.transaction((tx) => tx.emit(imageCleaningDue, { after: last }, { key: last }));
}

/** The image keeps its hash, which is part of addresses that have been given out. */
async function cleanImage(db: Database, hash: string): Promise<Buffer | null> {
  const [stored] = await db.query<{ type: string; bytes: Buffer; isClean: boolean }>(
    'select type, bytes, clean_hash is not null as "isClean" from media where hash = $1',
    [hash],
  );
  if (!stored || stored.isClean) return stored?.bytes ?? null;
  try {
    const bytes = await withoutMetadata(stored.bytes, stored.type);
    const clean = describeImage(bytes);
    await db.transaction(async (tx) => {
      await tx.query('update media set clean_hash = $2, bytes = coalesce($3, bytes) where hash = $1', [
        hash,
        clean.hash,
        clean.hash === hash ? null : bytes,
      ]);
      if (clean.hash !== hash) await describeAgain(tx, { ...clean, hash });
    });
    return bytes;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** Its size has changed, and so have its width and height if it was turned upright. */
async function describeAgain(tx: Queryable, image: Image): Promise<void> {
  const articles = await tx.query<{ id: string; media: ArticleImage[] }>(
    `select id, media from articles where id in (select article_id from article_media where hash = $1)
     order by id for no key update`,
    [image.hash],
  );
  for (const { id, media } of articles) {
    const described = media.map((shown) => (shown.hash === image.hash ? { ...shown, ...image } : shown));
    await setArticleMedia(tx, id, described);
  }
  for (const table of laterTables.imageTables) {
    await tx.query(`update ${table} set image = image || $2::jsonb where hash = $1`, [image.hash, image]);
  }
}
