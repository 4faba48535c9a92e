// Images live in the database, which is the one thing that all servers share.
import type { Context } from '../../platform/index.js';
import { imagesIn, type ImageReference } from '../../text/html/references.js';
import { checkImage, describeImage, type Image } from './image.js';
import { withoutMetadata } from './metadata.js';

const MAX_IMAGES_PER_ARTICLE = 100;
/** An image is stored a while before what uses it is. */
const GRACE_MS = 3_600_000;
const SWEEP_SIZE = 200;

/** The images that an article shows, each once, with the lead image first. */
export function imagesOf(article: { html: string; imageUrl: string | null }): ImageReference[] {
  const alts = new Map<string, string>(article.imageUrl ? [[article.imageUrl, '']] : []);
  for (const { url, alt } of imagesIn(article.html)) alts.set(url, alts.get(url) || alt);
  return Array.from(alts, ([url, alt]) => ({ url, alt })).slice(0, MAX_IMAGES_PER_ARTICLE);
}

/** Refuses what is no acceptable image, and stores the rest without metadata. Equal bytes are stored once. */
export async function storeImage(ctx: Context, given: Uint8Array): Promise<Image> {
  const { type } = checkImage(given);
  const bytes = await withoutMetadata(Buffer.from(given.buffer, given.byteOffset, given.length), type);
  const image = describeImage(bytes);
  await ctx.db.query(
    `insert into media (hash, clean_hash, type, stored_at, bytes) values ($1, $1, $2, $3, $4)
     on conflict (hash) do update set stored_at = excluded.stored_at`,
    [image.hash, image.type, ctx.now(), bytes],
  );
  return image;
}

export async function expungeOrphanedMedia(ctx: Context): Promise<void> {
  for (let deleted = SWEEP_SIZE; deleted === SWEEP_SIZE && !ctx.stopping.aborted;) {
    const rows = await ctx.db.query(
      `delete from media where hash in (
         select hash from media m
         where stored_at < $1 and not exists (select from media_in_use u where u.hash = m.hash)
         limit ${SWEEP_SIZE} for update skip locked
       ) returning 1`,
      [new Date(ctx.now().getTime() - GRACE_MS)],
    );
    deleted = rows.length;
  }
}
