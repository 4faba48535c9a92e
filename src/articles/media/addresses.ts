// The stored HTML keeps its source's addresses. They are exchanged on reading, since a signed one soon expires.
import { holderOfAddress, signPath } from '../../accounts/index.js';
import { notFound, Parameters, type Actor, type Context, type Queryable } from '../../platform/index.js';
import { imagesIn } from '../../text/html/references.js';
import type { ArticleWith } from '../columns.js';
import { lockedFor, OPEN_TO_ALL } from '../paywall.js';
import { visibleTo } from '../visibility.js';
import type { ArticleImage, Image } from './image.js';

const LOCAL_ADDRESS = /\/media\/([\da-f]{64})(?:\?|$)/;

export const mediaPathOf = (hash: string): string => `/media/${hash}`;

/** The images of an article that the caller has been allowed to read, with addresses for that caller. */
export function addressMedia(
  ctx: Context,
  article: ArticleWith<'media' | 'isOpen'>,
  origin: string,
): Promise<(ArticleImage & { url: string })[]> {
  return Promise.all(
    article.media.map(async (image) => {
      const path = mediaPathOf(image.hash);
      return {
        ...image,
        url: origin + (article.isOpen ? path : await signPath(ctx, path)),
      };
    }),
  );
}

/** For the holder of a signed address, and for those who may read an article that shows the image. */
export async function requireMedia(
  ctx: Context,
  hash: string,
  query: URLSearchParams,
): Promise<{ type: string; isPublic: boolean }> {
  const parameters = new Parameters();
  const shownWhere = (condition: string): string =>
    `exists (select from article_media u join articles a on a.id = u.article_id
       where u.hash = m.hash and ${condition})`;
  const [media] = await ctx.db.prepared<{ type: string; isPublic: boolean; isVisible: boolean }>(
    `select type, ${shownWhere(OPEN_TO_ALL)} as "isPublic",
       ${shownWhere(`${visibleTo(ctx.actor, parameters)} and not ${lockedFor(ctx.actor, parameters)}`)} as "isVisible"
     from media m where hash = ${parameters.add(hash)}`,
    parameters.values,
  );
  if (
    media &&
    (media.isPublic || media.isVisible || (await holderOfAddress(ctx, mediaPathOf(hash), query)))
  ) {
    return media;
  }
  throw notFound('image', hash);
}

/** The local images that a writer has put into HTML, among `findOwn`'s and those of the articles that they may read. */
export async function findLocalImages(
  db: Queryable,
  writer: Actor,
  html: string,
  findOwn: (hashes: string[]) => Promise<{ image: Image }[]>,
): Promise<ArticleImage[]> {
  const used = [...new Map(imagesIn(html).map((image) => [image.url, image])).values()].flatMap(
    ({ url, alt }) => {
      const hash = LOCAL_ADDRESS.exec(url)?.[1];
      return hash ? [{ hash, originalUrl: url, alt }] : [];
    },
  );
  if (used.length === 0) return [];
  const hashes = used.map((use) => use.hash);
  const parameters = new Parameters();
  const rows = await db.query<{ image: ArticleImage }>(
    `select found.image from unnest(${parameters.add(hashes)}::text[]) as wanted, lateral (
       select image from article_media u join articles a on a.id = u.article_id, jsonb_array_elements(a.media) image
       where u.hash = wanted and image ->> 'hash' = wanted and ${visibleTo(writer, parameters)} limit 1
     ) found`,
    parameters.values,
  );
  const known = new Map([...rows, ...(await findOwn(hashes))].map(({ image }) => [image.hash, image]));
  return used.flatMap((use) => {
    const image = known.get(use.hash);
    return image ? [{ ...image, ...use }] : [];
  });
}
