import { imagesOf, type ArticleImage } from '../../articles/index.js';
import { fetchImages, type GatheringContext } from '../../intake/index.js';
import type { Story } from './stories.js';

const FETCH_SECONDS = 60;
/** An issue is put together in memory. */
const MAX_IMAGE_BYTES = 150 * 1024 * 1024;

/** Every story's first image comes before any story's second, so a limit costs the least important ones. */
function byImportance(stories: Story[]): { url: string; story: Story }[] {
  return stories
    .flatMap((story) => imagesOf(story).map(({ url }, rank) => ({ url, story, rank })))
    .sort((one, other) => one.rank - other.rank);
}

export async function fetchMissingImages(ctx: GatheringContext, stories: Story[]): Promise<ArticleImage[]> {
  const wanted = byImportance(stories)
    .filter(({ url, story }) => !story.media.some((image) => image.originalUrl === url))
    .map(({ url, story }) => ({ url, sourceId: story.sourceId }));
  const seconds = Math.min(FETCH_SECONDS, ctx.config.runSeconds);
  const fetched = await fetchImages(ctx, wanted, { seconds, bytes: MAX_IMAGE_BYTES });
  return [...fetched].flatMap(([originalUrl, image]) =>
    typeof image === 'object' ? [{ ...image, originalUrl, alt: '' }] : [],
  );
}

/** The images that these stories show and that fit into an issue, by their original addresses. */
export function chooseImages(stories: Story[], fetched: ArticleImage[]): Map<string, ArticleImage> {
  const atHand = [...fetched, ...stories.flatMap((story) => story.media)];
  const byUrl = new Map(atHand.map((image) => [image.originalUrl, image]));
  const chosen = new Map<string, ArticleImage>();
  let bytesLeft = MAX_IMAGE_BYTES;
  for (const { url } of byImportance(stories)) {
    const image = byUrl.get(url);
    if (!image || chosen.has(url) || image.size > bytesLeft) continue;
    chosen.set(url, image);
    bytesLeft -= image.size;
  }
  return chosen;
}
