import { cleanByline } from '../../text/extraction/byline-and-date.js';
import { extractArticle, type ShownArticle } from '../../text/extraction/extract-article.js';
import { escapeHtml, textToHtml } from '../../text/html/escape.js';
import type { WebDocument } from '../connection.js';
import type { RawPublication } from '../publication.js';
import type { ArticleSelectors } from './article-selectors.js';
import { type PageMetadata, readFirstDate, readMetadata } from './metadata.js';
import { valueIn } from './microdata.js';
import { type Page, type PageElement, readPage } from './page.js';
import { selectAll } from './select.js';

export interface ArticleOptions {
  selectors?: ArticleSelectors;
}

// A paper's page that is not this many times longer than the abstract has only the abstract and its trappings.
const FULL_TEXT_RATIO = 4;
// With less text than this, a page is probably filled in by a script.
const MIN_SHOWN_LENGTH = 100;
const MAX_MATCHES = 50;
const DAY_IN_ADDRESS = /(?<=\/)(?:19|20)\d\d[/-]\d\d[/-]\d\d(?!\d)/;

function chooseHtml(shown: ShownArticle, { abstract, declaredText }: PageMetadata): string {
  if (abstract && shown.length < abstract.length * FULL_TEXT_RATIO) {
    return /<\/\w+>/.test(abstract) ? abstract : `<p>${escapeHtml(abstract)}</p>`;
  }
  const isScripted =
    declaredText && shown.length < MIN_SHOWN_LENGTH && declaredText.length > 2 * MIN_SHOWN_LENGTH;
  if (!isScripted) return shown.html;
  return /<\/\w+>/.test(declaredText) ? declaredText : textToHtml(declaredText);
}

/**
 * Reads a parsed page as one article, and leaves the page as it was. For each field a source's selector
 * decides, then what the page declares, then what it shows.
 */
export function readArticleIn(page: Page, { selectors = {} }: ArticleOptions = {}): RawPublication {
  const select = (selector?: string): PageElement[] => (selector ? selectAll(page.elements, selector) : []);
  const selectValues = (selector?: string): string[] =>
    select(selector)
      .slice(0, MAX_MATCHES)
      .flatMap((element) => valueIn(element) ?? []);
  const metadata = readMetadata(page);
  const { fields, titles, siteNames, locale } = metadata;
  const body = select(selectors.body);
  const clues = { url: page.url, titles, siteNames, body, removed: new Set(select(selectors.remove)) };
  // The parser gives every page an `html` element.
  const shown = extractArticle(page.elements[0] as PageElement, clues);
  const authors = [selectValues(selectors.byline).map(cleanByline), fields.authors, shown.authors];
  const date =
    readFirstDate(selectValues(selectors.date), locale) ??
    metadata.date ??
    readFirstDate([...shown.dates, ...(DAY_IN_ADDRESS.exec(page.url) ?? [])], locale, ['DAY', 'TIME']);
  return {
    ...fields,
    ...date,
    title: selectValues(selectors.title)[0] ?? metadata.citedTitle ?? shown.title,
    authors: [...new Set(authors.find((names) => names?.length))],
    html: body.length > 0 ? shown.html : chooseHtml(shown, metadata),
    imageUrl: fields.imageUrl ?? shown.imageUrl,
  };
}

export function readArticlePage(document: WebDocument, options?: ArticleOptions): RawPublication {
  return readArticleIn(readPage(document), options);
}
