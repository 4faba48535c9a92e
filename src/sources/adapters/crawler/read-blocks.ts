import { escapeHtml } from '../../../text/html/escape.js';
import { joinMatches, splitIntoBlocks, type Block } from '../../../text/listing/blocks.js';
import { keywordMatcher } from '../../../text/listing/keywords.js';
import { readMetadata } from '../../pages/metadata.js';
import type { Page } from '../../pages/page.js';
import type { RawPublication } from '../../publication.js';

/** The page's matching blocks as items, and the links inside them. With no keywords, each block is an item. */
export function readBlocks(
  page: Page,
  keywords: string[],
  resolve: (href: string) => string | null,
): { items: RawPublication[]; links: string[] } {
  const blocks = splitIntoBlocks(page.elements, resolve);
  const runs =
    keywords.length > 0 ? joinMatches(blocks, keywordMatcher(keywords)) : blocks.map((block) => [block]);
  const { language } = readMetadata(page).fields;
  const withHeading = ({ title, html }: Block): string =>
    title ? `<h2>${escapeHtml(title)}</h2>${html}` : html;

  const items = runs.flatMap(([first, ...rest]): RawPublication | [] => {
    if (!first) return [];
    const name = encodeURIComponent((first.title || first.text).slice(0, 100).toWellFormed());
    return {
      externalId: `${page.url}#${name}`,
      url: first.anchor ? `${page.url}#${first.anchor}` : page.url,
      title: first.title,
      html: [first.html, ...rest.map(withHeading)].map((html) => `<div>${html}</div>`).join(''),
      baseUrl: page.baseUrl,
      language,
    };
  });
  return { items, links: runs.flat().flatMap((block) => block.links) };
}
