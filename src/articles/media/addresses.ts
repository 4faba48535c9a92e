// The stored HTML keeps its source's addresses. They are exchanged on reading, since a signed one soon expires.
import { uniqBy } from 'es-toolkit/array';
import { holderOfAddress, signPath } from '../../accounts/index.js';
import { daysAgo, notFound, Parameters, type Context } from '../../platform/index.js';
import { imagesIn, linksIn } from '../../text/html/references.js';
import type { ArticleWith } from '../columns.js';
import { lockedFor, OPEN_TO_ALL } from '../paywall.js';
import { visibleTo } from '../visibility.js';
import type { ArticleImage, Image } from './image.js';

const LOCAL_ADDRESS = /\/media\/([\da-f]{64})(?:\?|$)/;

/** How long an upload waits for an article to use it. */
export const UNUSED_UPLOAD_DAYS = 7;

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

interface Served {
  type: string;
  isPublic: boolean;
  /** Of the bytes that are served. Null until they have been cleaned. */
  cleanHash: string | null;
}

/** For the holder of a signed address, and for those who may read an article that shows the image. */
export async function requireMedia(ctx: Context, hash: string, query: URLSearchParams): Promise<Served> {
  const parameters = new Parameters();
  const shownWhere = (condition: string): string =>
    `exists (select from article_media u join articles a on a.id = u.article_id
       where u.hash = m.hash and ${condition})`;
  const [media] = await ctx.db.prepared<Served & { isVisible: boolean }>(
    `select type, clean_hash as "cleanHash", ${shownWhere(OPEN_TO_ALL)} as "isPublic",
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

/** An image that is stored, and whether the caller may see it without a signed address. */
export interface KnownImage {
  image: Image;
  isVisible: boolean;
}

/**
 * The local images that the caller's HTML shows or links to, as far as the caller may see them: in an article, by
 * `findOthers`, or by the very address that the HTML gives. A colleague may have passed that on days ago.
 */
export async function findLocalImages(
  ctx: Context,
  html: string,
  findOthers: (hashes: string[]) => Promise<KnownImage[]>,
): Promise<ArticleImage[]> {
  const references = [...imagesIn(html), ...linksIn(html).map((url) => ({ url, alt: '' }))];
  const used = uniqBy(references, ({ url }) => url).flatMap(({ url, alt }) => {
    const hash = LOCAL_ADDRESS.exec(url)?.[1];
    return hash ? [{ hash, originalUrl: url, alt }] : [];
  });
  if (used.length === 0) return [];
  const hashes = used.map((use) => use.hash);
  const known = [...(await findShownImages(ctx, hashes)), ...(await findOthers(hashes))];
  const images = new Map(known.map(({ image }) => [image.hash, image]));
  const visible = new Set(known.filter(({ isVisible }) => isVisible).map(({ image }) => image.hash));
  for (const { hash, originalUrl } of used) {
    if (!images.has(hash) || visible.has(hash)) continue;
    const query = new URL(originalUrl).searchParams;
    if (await holderOfAddress(ctx, mediaPathOf(hash), query, daysAgo(ctx, UNUSED_UPLOAD_DAYS))) {
      visible.add(hash);
    }
  }
  return used.flatMap((use) => {
    const image = images.get(use.hash);
    return image && visible.has(use.hash) ? [{ ...image, ...use }] : [];
  });
}

function findShownImages(ctx: Context, hashes: string[]): Promise<KnownImage[]> {
  const parameters = new Parameters();
  return ctx.db.query<KnownImage>(
    `select found.* from unnest(${parameters.add(hashes)}::text[]) as wanted, lateral (
       select image, (${visibleTo(ctx.actor, parameters)}) is true as "isVisible"
       from article_media u join articles a on a.id = u.article_id, jsonb_array_elements(a.media) image
       where u.hash = wanted and image ->> 'hash' = wanted order by 2 desc limit 1
     ) found`,
    parameters.values,
  );
}
