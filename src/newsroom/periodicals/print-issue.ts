import { zipSync, type Zippable } from 'fflate';
import { readImageBytes, type ArticleImage } from '../../articles/index.js';
import type { Context } from '../../platform/index.js';
import type { GatheringContext } from '../../intake/index.js';
import type { Draft } from './draft-issue.js';
import { readSiteFronts } from './front-pages.js';
import { chooseImages, fetchMissingImages } from './issue-images.js';
import { Edition, imagePath, type Format } from './layout/edition.js';
import { epubPackage, MIMETYPE } from './layout/epub-package.js';
import { frontPage, storyPage } from './layout/pages.js';
import { styleFor } from './layout/style.js';
import type { Issue, Periodical } from './periodical.entity.js';
import { arePaidFor } from './read-periodicals.js';
import { asTeaser, readEntries, readStories, type Story } from './stories.js';

/** By their paths, in the order in which an archive must hold them. */
export type Files = Map<string, Buffer>;

/** The caller's copy of a stored issue. It uses no network. */
export async function printPeriodical(ctx: Context, periodical: Periodical, format: Format): Promise<Files> {
  const [isPaidFor] = periodical.price ? await arePaidFor(ctx, [periodical.id]) : [false];
  const whole = await readStories(ctx, await readEntries(ctx, periodical.id), isPaidFor);
  const stories = periodical.price && !isPaidFor ? whole.map(asTeaser) : whole;
  const rows = await ctx.db.query<{ image: ArticleImage }>(
    'select image from periodical_images where periodical_id = $1',
    [periodical.id],
  );
  const images = rows.map((row) => row.image);
  return print(ctx, periodical, stories, images, format);
}

/** An issue that is not kept. */
export async function printDraft(ctx: GatheringContext, draft: Draft, format: Format): Promise<Files> {
  const stories = await readStories(ctx, draft.entries);
  return print(ctx, draft.issue, stories, await fetchMissingImages(ctx, stories), format);
}

async function print(
  ctx: Context,
  issue: Issue,
  stories: Story[],
  fetched: ArticleImage[],
  format: Format,
): Promise<Files> {
  const edition = new Edition(issue, stories, chooseImages(stories, fetched), format);
  const pages = new Map([[edition.frontPath, frontPage(edition, await readSiteFronts(ctx, issue, stories))]]);
  for (const story of edition.stories) pages.set(edition.pathOf(story), storyPage(edition, story));
  pages.set('style.css', styleFor(format));
  const texts = format === 'epub' ? [...epubPackage(edition), ...pages] : [...pages];
  const files: Files = new Map(texts.map(([path, text]) => [path, Buffer.from(text)]));
  const bytes = await readImageBytes(ctx.db, [...edition.shownImages.keys()]);
  for (const [hash, image] of edition.shownImages) {
    files.set(imagePath(image), bytes.get(hash) ?? Buffer.alloc(0));
  }
  return files;
}

export function zipFiles(files: Files): Uint8Array {
  const entries: Zippable = {};
  for (const [path, bytes] of files) {
    // EPUB forbids compressing its first file, and images gain nothing.
    entries[path] = [bytes, { level: path === MIMETYPE || path.startsWith('images/') ? 0 : 3 }];
  }
  return zipSync(entries);
}
