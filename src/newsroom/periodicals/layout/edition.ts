import type { ArticleImage, Image } from '../../../articles/index.js';
import { canonicalUrl } from '../../../text/html/canonical-url.js';
import { escapeHtml } from '../../../text/html/escape.js';
import type { Story } from '../stories.js';
import type { Issue } from '../periodical.entity.js';
import { wordingFor, type Wording } from './wording.js';

/** Smaller images are icons and logos, which stay within their line of text. */
export const MIN_PICTURE_WIDTH = 200;

export type Format = 'folder' | 'epub';

export interface Section {
  anchor: string;
  name: string;
  stories: Story[];
}

export function imagePath({ hash, type }: Image): string {
  return `images/${hash.slice(0, 24)}.${type.replace('image/', '').replace('jpeg', 'jpg')}`;
}

/** One reader's copy of an issue in one format: what goes where, and how its parts point to each other. */
export class Edition {
  readonly sections: Section[];
  /** In reading order. */
  readonly stories: Story[];
  readonly language: string;
  readonly words: Wording;
  readonly frontPath: string;
  /** The images that the pages written so far show, by hash. */
  readonly shownImages = new Map<string, Image>();
  private readonly extension: string;
  private readonly storiesByPage = new Map<string, Story>();

  constructor(
    readonly issue: Issue,
    /** The most important first. */
    readonly ranked: Story[],
    readonly images: ReadonlyMap<string, ArticleImage>,
    readonly format: Format,
  ) {
    ({ language: this.language, words: this.words } = wordingFor(ranked.map((story) => story.language)));
    this.sections = sectionsOf(ranked, this.words);
    this.stories = this.sections.flatMap((section) => section.stories);
    this.extension = format === 'epub' ? 'xhtml' : 'html';
    this.frontPath = `index.${this.extension}`;
    for (const story of ranked) if (story.teaserUrl) this.storiesByPage.set(pageOf(story.teaserUrl), story);
    for (const story of ranked) if (story.url) this.storiesByPage.set(pageOf(story.url), story);
  }

  pathOf(story: Story): string {
    return `article-${story.id}.${this.extension}`;
  }

  /** The local copy of what a link points to, when the issue has one, and the web otherwise. */
  targetOf(url: string): string | null {
    const story = this.storiesByPage.get(pageOf(url)) ?? this.storiesByPage.get(canonicalUrl(url).page);
    return story ? this.pathOf(story) : toStrictAddress(url);
  }

  /** Null when there is no local copy. */
  imageTag(url: string, alt: string): string | null {
    const image = this.images.get(url);
    if (!image) return null;
    this.shownImages.set(image.hash, image);
    const kind = image.width >= MIN_PICTURE_WIDTH ? 'plate' : 'icon';
    return `<img class="${kind}" src="${imagePath(image)}" alt="${escapeHtml(alt)}" width="${image.width}" height="${image.height}"/>`;
  }
}

/** With the fragment, since several stories may come from one page. */
function pageOf(url: string): string {
  const { page, fragment } = canonicalUrl(url);
  return page + fragment;
}

/** Sections come in the order of their first stories, and the stories with no category last. */
function sectionsOf(stories: Story[], words: Wording): Section[] {
  const names = [...new Set(stories.map((story) => story.section))];
  return names
    .sort((one, other) => Number(one === null) - Number(other === null))
    .map((name, index) => ({
      anchor: `section-${index + 1}`,
      name: name ?? (names.length > 1 ? words.moreStories : words.stories),
      stories: stories.filter((story) => story.section === name),
    }));
}

/** Browsers take addresses with spaces, bars and stray percent signs; EPUB takes only those of RFC 3986. */
export function toStrictAddress(address: string): string | null {
  const url = URL.parse(address);
  if (!url) return null;
  const encode = (part: string): string =>
    part.replace(/%(?![\da-f]{2})|[^\w%.~:/?@!$&'()*+,;=-]/giu, (character) => encodeURIComponent(character));
  const rest = encode(url.pathname + url.search) + (url.hash && `#${encode(url.hash.slice(1))}`);
  if (url.protocol === 'mailto:') return url.pathname ? `mailto:${rest}` : null;
  const isWeb = /^https?:$/.test(url.protocol) && /^(?:[\w.-]+|\[[\da-f:]+\])$/.test(url.hostname);
  return isWeb ? url.origin + rest : null;
}
