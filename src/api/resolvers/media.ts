import { addressMedia, type ArticleWith } from '../../articles/index.js';
import { moveImages } from '../../text/html/references.js';
import type { ApiContext } from '../context.js';
import type { Resolvers } from '../types.generated.js';

type Illustrated = ArticleWith<'media' | 'isOpen'>;

async function localAddresses(ctx: ApiContext, article: Illustrated): Promise<Map<string, string>> {
  const media = await addressMedia(ctx, article, ctx.publicUrl());
  return new Map(media.map((image) => [image.originalUrl, image.url]));
}

/** The body, with its local images at addresses that this caller can open. */
export function htmlWithImages(
  ctx: ApiContext,
  article: Illustrated & { html: string },
): string | Promise<string> {
  if (article.media.length === 0) return article.html;
  return localAddresses(ctx, article).then((addresses) => moveImages(article.html, addresses));
}

// Most articles have no local image, and are answered without a promise.
export const mediaResolvers: Resolvers = {
  Article: {
    media: (article, _, ctx) =>
      article.media.length === 0 ? [] : addressMedia(ctx, article, ctx.publicUrl()),
    html: (article, _, ctx) => htmlWithImages(ctx, article),
    imageUrl(article, _, ctx) {
      const { imageUrl, media } = article;
      if (imageUrl === null || media.length === 0) return imageUrl;
      return localAddresses(ctx, article).then((addresses) => addresses.get(imageUrl) ?? imageUrl);
    },
  },
};
