import { requirePermission, requireUserId } from '../../accounts/index.js';
import {
  findLocalImages,
  setArticleMedia,
  storeImage,
  UNUSED_UPLOAD_DAYS,
  type ArticleImage,
  type Image,
} from '../../articles/index.js';
import { countAttempt, daysAgo, type Context, type Queryable } from '../../platform/index.js';

/** `read` is called only for a caller who may upload. */
export async function uploadImage(ctx: Context, read: () => Promise<Uint8Array>): Promise<Image> {
  requirePermission(ctx.actor, 'write articles');
  const userId = requireUserId(ctx.actor);
  await countAttempt(ctx, ['GLEANER_UPLOADS_PER_DAY', userId]);
  const image = await storeImage(ctx, await read());
  await ctx.db.query(
    `insert into uploaded_images (user_id, hash, image, uploaded_at) values ($1, $2, $3, $4)
     on conflict (hash, user_id) do update set uploaded_at = excluded.uploaded_at`,
    [userId, image.hash, image, ctx.now()],
  );
  return image;
}

export async function forgetOldUploads(ctx: Context): Promise<void> {
  await ctx.db.query('delete from uploaded_images where uploaded_at < $1', [
    daysAgo(ctx, UNUSED_UPLOAD_DAYS),
  ]);
}

/** The local images of a new body that its writer may use. A new article has no `id` yet. */
export function findUsableImages(ctx: Context, id: string | null, html: string): Promise<ArticleImage[]> {
  return findLocalImages(ctx, html, (hashes) =>
    ctx.db.query(
      `select image, user_id = $2 as "isVisible" from uploaded_images where hash = any($1)
       union all select image, article_id = $3 from revision_images where hash = any($1)`,
      [hashes, ctx.actor.userId, id],
    ),
  );
}

/** Gives the article these images, and keeps them for as long as it has revisions. */
export async function attachImages(tx: Queryable, id: string, media: ArticleImage[]): Promise<void> {
  await setArticleMedia(tx, id, media);
  await tx.query(
    `insert into revision_images (article_id, hash, image)
     select $1, image ->> 'hash', image from jsonb_array_elements($2) image on conflict do nothing`,
    [id, JSON.stringify(media)],
  );
}
