import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { chunk } from 'es-toolkit/array';
import pLimit from 'p-limit';
import {
  imagesOf,
  setArticleMedia,
  type ArticleBatch,
  type ArticleImage,
  type ArticleWith,
} from '../../articles/index.js';
import { defineEvent, withLease, type Transaction } from '../../platform/index.js';
import type { GatheringContext } from '../services.js';
import { fetchImages } from './fetch-images.js';

const BATCH_SIZE = 200;
const SOURCES_AT_ONCE = 8;
const MINUTES_BEFORE_RETRY = [5, 60, 6 * 60, 24 * 60];

interface Attempt extends ArticleBatch {
  /** How many earlier attempts left an image missing. */
  failures?: number;
}

/** Articles that are stored already lack their local images. */
export const imagesWanted = defineEvent<Attempt>('images wanted');

/** For a source that has just begun to keep images. */
export async function wantImagesOf(tx: Transaction, sourceId: string): Promise<void> {
  const articles = await tx.query<{ id: string }>(
    `select id from articles where source_ids @> array[$1::bigint] and source_id = $1 order by id desc`,
    [sourceId],
  );
  for (const batch of chunk(articles, BATCH_SIZE)) {
    await tx.emit(imagesWanted, { articleIds: batch.map(({ id }) => id) });
  }
}

/** For new texts. The queue and a caller that waits both come here, and whoever goes second finds the images kept. */
export async function keepImages(ctx: GatheringContext, batch: ArticleBatch): Promise<void> {
  const sources = await ctx.db.prepared<ArticleBatch & { id: string }>(
    `select s.id, array_agg(a.id::text) as "articleIds"
     from articles a join sources s on s.id = a.source_id where a.id = any($1) and s.keep_images group by s.id`,
    [batch.articleIds],
  );
  await pLimit(SOURCES_AT_ONCE).map(sources, ({ id, articleIds }) =>
    withLease(ctx, `images of source ${id}`, () => keepMissingImages(ctx, { articleIds })),
  );
}

/** Makes local copies of the images that these articles lack, where their source keeps images. */
export async function keepMissingImages(
  ctx: GatheringContext,
  { articleIds, failures = 0 }: Attempt,
): Promise<void> {
  const rows = await ctx.db.prepared<
    ArticleWith<'html' | 'imageUrl' | 'media' | 'sourceId' | 'contentVersion'>
  >(
    `select a.id, a.html, a.image_url as "imageUrl", a.media, a.source_id as "sourceId",
       a.content_version as "contentVersion"
     from articles a join sources s on s.id = a.source_id where a.id = any($1) and s.keep_images`,
    [articleIds],
  );
  if (rows.length === 0) return;
  const articles = rows.map((row) => ({ ...row, shown: imagesOf(row) }));
  const kept = new Map(articles.flatMap(({ media }) => media.map((image) => [image.originalUrl, image])));
  const wanted = articles.flatMap(({ shown, sourceId }) =>
    shown.filter(({ url }) => !kept.has(url)).map(({ url }) => ({ url, sourceId })),
  );
  const fetched = await fetchImages(ctx, wanted, { seconds: ctx.config.runSeconds });

  for (const article of articles) {
    const media = article.shown.flatMap(({ url, alt }): ArticleImage[] => {
      const image = kept.get(url) ?? fetched.get(url);
      return typeof image === 'object' ? [{ ...image, originalUrl: url, alt }] : [];
    });
    if (isDeepStrictEqual(media, article.media)) continue;
    await ctx.transaction(async (tx) => {
      // A newer version has a job of its own.
      const current = await tx.query(
        'select 1 from articles where id = $1 and content_version = $2 for no key update',
        [article.id, article.contentVersion],
      );
      if (current.length > 0) await setArticleMedia(tx, article.id, media);
    });
  }

  const idsWith = (outcome: 'failed' | undefined): string[] =>
    articles
      .filter(({ shown }) => shown.some(({ url }) => !kept.has(url) && fetched.get(url) === outcome))
      .map(({ id }) => id);
  const unfinished = idsWith(undefined);
  const lacking = [...new Set([...unfinished, ...idsWith('failed')])].sort();
  const minutes = MINUTES_BEFORE_RETRY[failures];
  if (unfinished.length > 0 && [...fetched.values()].some((image) => typeof image === 'object')) {
    // Time ran out while images were still coming, so another job goes on at once.
    await ctx.transaction((tx) => tx.emit(imagesWanted, { articleIds: lacking, failures }));
  } else if (lacking.length > 0 && minutes !== undefined) {
    const runAt = new Date(ctx.now().getTime() + minutes * 60_000);
    // With a key, a job that ran twice still leaves one retry.
    const key = hash('sha1', `${failures} ${lacking.join()}`);
    await ctx.transaction((tx) =>
      tx.emit(imagesWanted, { articleIds: lacking, failures: failures + 1 }, { runAt, key }),
    );
  }
}
