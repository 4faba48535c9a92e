import { groupBy, maxBy, uniqBy } from 'es-toolkit/array';
import type { PageElement } from '../extraction/tree.js';
import { resolveWebLink } from '../html/links.js';
import { attributeOf, type Link } from './boxes.js';
import { outlineOf } from './outline.js';
import {
  findTeasers,
  readsAsHeadline,
  standsOut,
  titledLink,
  type Teaser,
  type TitledLink,
} from './teasers.js';

export interface PageLink {
  url: string;
  text: string;
  /** In lower case. */
  rel: string;
  isInMenu: boolean;
}

/** What a page offers, and the measures that tell a story from a list of stories. */
export interface Survey {
  teasers: Teaser[];
  links: PageLink[];
  /** The page's own "see also" links. */
  related: TitledLink[];
  /** Characters of the page's own text, without teasers, headings, menus and side matter. */
  prose: number;
  /** Characters of the teasers and lists of links among that text. */
  listed: number;
  /** Whether it is one linked heading after another, as a blog that prints whole posts is. */
  isRunOfPosts: boolean;
}

const MAX_RELATED = 20;
/** A short link in a list counts for as much as a headline. */
const LEAST_LISTED = 30;
const WAY_BACK =
  /^[\s<«←]*(?:back|home|next|prev|previous|назад|далі|на головну|वापस|अगला|पिछला)(?:$|[\s:])/i;

/** A story may be linked from its date, a ticker and its headline. */
function bestOfEach(teasers: Teaser[]): Teaser[] {
  const worth = ({ headline, brief }: Teaser): number =>
    (brief ? 2 : 0) + (readsAsHeadline(headline) ? 1 : 0);
  return Object.values(groupBy(teasers, ({ url }) => url)).flatMap((same) => maxBy(same, worth) ?? []);
}

/** A row of short links is a menu, marked as one or not. */
function isListed(link: Link): boolean {
  if (link.box.zone !== 'content' || !standsOut(link) || WAY_BACK.test(link.text)) return false;
  return readsAsHeadline(link.text) || (link.line?.links.length === 1 && link.line.prose.length <= 120);
}

/** `resolve` gives the address behind an `href`, or null for a link that is of no interest. */
export function surveyPage(
  elements: PageElement[],
  baseUrl: string,
  resolve: (href: string) => string | null,
): Survey {
  const outline = outlineOf(elements, resolve);
  const { cards, cardAt } = findTeasers(outline);
  const titleAt = outline.boxes.find((box) => box.tag === 'h1' && box.zone === 'content')?.start ?? 0;

  let prose = 0;
  for (const { box, prose: text } of outline.lines) {
    if (box.zone === 'content' && !box.heading && !cardAt[box.start]) prose += text.length;
  }
  let listed = 0;
  for (const { teaser, link } of cards) {
    if (link.box.zone !== 'content' || (link.box.start < titleAt && !teaser.brief)) continue;
    listed += Math.max(teaser.headline.length, LEAST_LISTED) + (teaser.brief?.length ?? 0);
  }
  for (const link of outline.links) {
    if (link.box.start > titleAt && !cardAt[link.box.start] && isListed(link)) listed += LEAST_LISTED;
  }

  const linkedHeadings = outline.lines.filter(
    ({ box }) =>
      box.zone === 'content' && box.heading && box.link && box.start > titleAt && box.heading.tag !== 'h1',
  );
  const opening = (linkedHeadings[0]?.box.proseBefore ?? 0) - (outline.boxes[titleAt]?.proseBefore ?? 0);
  const teasers = bestOfEach(cards.map((card) => card.teaser));
  const related = outline.links.filter((link) => link.box.zone === 'related' && link.text).map(titledLink);
  return {
    teasers: teasers.map((teaser) => ({ ...teaser, imageUrl: resolveWebLink(teaser.imageUrl, baseUrl) })),
    links: outline.links.map(({ url, text, box }) => {
      return { url, text, rel: attributeOf(box, 'rel')?.toLowerCase() ?? '', isInMenu: box.zone === 'menu' };
    }),
    related: uniqBy(related, ({ url }) => url).slice(0, MAX_RELATED),
    isRunOfPosts: linkedHeadings.length >= 4 && opening < 300,
    prose,
    listed,
  };
}

/** `isAnnounced`: a headline led to the page, or it gives a date of publication. */
export function isStory({ prose, listed, isRunOfPosts }: Survey, isAnnounced: boolean): boolean {
  if (isRunOfPosts && !isAnnounced) return false;
  if (listed === 0) return prose >= (isAnnounced ? 1 : 20);
  if (isAnnounced) return prose >= 40 && prose * (prose >= 400 ? 4 : 2) >= listed;
  return prose >= 600 ? prose * 2 >= listed : prose >= 100 && prose > listed * 2;
}
