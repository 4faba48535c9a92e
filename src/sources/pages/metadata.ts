import { withoutBy } from '../../text/extraction/byline-and-date.js';
import { resolveWebLink } from '../../text/html/links.js';
import { type PublicationDate, readDate } from '../dates/read-date.js';
import { normalizeDoi } from '../doi.js';
import { spokenName } from '../formats/names.js';
import { toLanguageCode } from '../language-code.js';
import type { DatePrecision, RawPublication } from '../publication.js';
import { readJsonLd } from './json-ld.js';
import { MetaTags } from './meta-tags.js';
import { readMicrodata } from './microdata.js';
import { attributeIn, type Page, textIn } from './page.js';

/** What a page declares about itself, as against what it shows. */
export interface PageMetadata {
  fields: RawPublication;
  /** The most trusted first. Any of them may include the site's name. */
  titles: string[];
  siteNames: string[];
  /** A paper's exact title. */
  citedTitle?: string;
  date?: PublicationDate;
  /** The language with its region, which settles how dates are read. */
  locale?: string;
  abstract?: string;
  declaredText?: string;
}

const CITATION_DATES = ['publication_date', 'date', 'cover_date', 'online_date', 'year'].map(
  (name) => `citation_${name}`,
);
const OTHER_DATES = [
  'dc.date.issued',
  'dc.issued',
  'prism.publicationdate',
  'dc.date',
  'dc.date.created',
  'dc.created',
  'date',
  'pubdate',
  'publishdate',
  'publish-date',
  'publish_date',
  'og:published_time',
];
const VENUES = ['journal_title', 'conference_title', 'book_title', 'inbook_title'].map(
  (name) => `citation_${name}`,
);
const MAX_NAME_LENGTH = 150;

const present = (values: (string | undefined)[]): string[] => values.filter((value) => value !== undefined);
const firstFilled = (...lists: string[][]): string[] => lists.find((list) => list.length > 0) ?? [];
const siteOf = (url: URL): string => url.hostname.replace(/^(?:www|m|mobile|amp)\./, '');

/** A page may not claim another site's address, and a template that names the front page on every page is wrong. */
function readCanonicalUrl({ elements, url, baseUrl }: Page): string {
  const link = elements.find(
    (element) => element.tagName === 'link' && attributeIn(element, 'rel')?.toLowerCase() === 'canonical',
  );
  const canonical = URL.parse(resolveWebLink(attributeIn(link, 'href'), baseUrl) ?? '');
  const fetched = URL.parse(url);
  if (!canonical || !fetched || siteOf(canonical) !== siteOf(fetched)) return url;
  return canonical.pathname === '/' && canonical.search === '' ? url : canonical.href;
}

/** Given names first, so that a byline's commas part only people. */
function readCitedAuthors(meta: MetaTags): string[] {
  const listed = meta.all('citation_authors').flatMap((list) => list.split(';'));
  return firstFilled(meta.all('citation_author'), listed).map((name) => spokenName(name.split(',')));
}

/** Author fields often hold the address of a profile, or a whole biography. */
function keepNames(values: string[]): string[] {
  return [...new Set(values.map(withoutBy))].filter(
    (value) =>
      value.length <= MAX_NAME_LENGTH && /\p{L}/u.test(value) && !/^(?:https?:|www\.|[/#@])/.test(value),
  );
}

function splitKeywords(values: string[]): string[] {
  return values.flatMap((value) => value.split(value.includes(';') || values.length > 1 ? ';' : /[,，、]/));
}

/** Templates with no date to show write year 1 or the start of 1970, so those give way to the next. */
export function readFirstDate(
  candidates: string[],
  locale?: string,
  precisions?: DatePrecision[],
): PublicationDate | undefined {
  for (const written of candidates) {
    const date = readDate(written, locale);
    if (!date || (precisions && !precisions.includes(date.datePrecision))) continue;
    const isUnixZero = date.publishedAt.getTime() === 0 && date.datePrecision === 'TIME';
    if (date.publishedAt.getUTCFullYear() >= 1000 && !isUnixZero) return date;
  }
  return undefined;
}

export function readMetadata(page: Page): PageMetadata {
  const meta = new MetaTags(page.elements);
  const linked = readJsonLd(page.elements);
  const marked = readMicrodata(page.elements);
  const root = page.elements[0];
  const language = present([
    meta.first('citation_language'),
    attributeIn(root, 'lang') ?? attributeIn(root, 'xml:lang'),
    linked.language,
    ...meta.each('dc.language', 'content-language', 'og:locale', 'language'),
  ]).find(toLanguageCode);
  const dates = present([
    // Publishers pad a bare year to 1 January.
    ...meta.each(...CITATION_DATES).map((date) => date?.replace(/^(\d{4})[/-]0?1[/-]0?1$/, '$1')),
    linked.published,
    meta.first('article:published_time'),
    marked.published,
    ...meta.each(...OTHER_DATES),
  ]);
  const authorLists = [
    linked.authors,
    meta.all('dc.creator.personalname', 'dc.creator'),
    meta.all('author'),
    marked.authors,
    meta.all('article:author'),
    meta.all('byl'),
  ];
  const dois = meta.each('citation_doi', 'prism.doi', 'dc.identifier.doi', 'dc.identifier');
  const fields: RawPublication = {
    url: readCanonicalUrl(page),
    baseUrl: page.baseUrl,
    authors: firstFilled(readCitedAuthors(meta), ...authorLists.map(keepNames)),
    doi: dois.map(normalizeDoi).find(Boolean),
    venue: meta.first(...VENUES, 'prism.publicationname'),
    language,
    imageUrl:
      meta.first('og:image', 'og:image:url', 'og:image:secure_url') ??
      linked.image ??
      meta.first('twitter:image', 'twitter:image:src'),
    pdfUrl: meta.first('citation_pdf_url'),
    tags: splitKeywords(
      firstFilled(
        meta.all('citation_keywords', 'dc.subject', 'article:tag'),
        linked.keywords,
        marked.keywords,
        meta.all('news_keywords', 'keywords'),
      ),
    ),
  };
  const tabTitle = textIn(page.elements.find((element) => element.tagName === 'title'));
  return {
    fields,
    citedTitle: meta.first('citation_title'),
    date: readFirstDate(dates, language),
    locale: language,
    declaredText: linked.text,
    titles: present([
      meta.first('citation_title'),
      linked.headline,
      meta.first('og:title'),
      meta.first('dc.title'),
      meta.first('twitter:title'),
      tabTitle,
      marked.headline,
    ]),
    siteNames: present([...meta.each('og:site_name', 'application-name', ...VENUES), linked.publisher]),
    abstract:
      meta.first('citation_abstract', 'dc.abstract') ??
      (meta.first('citation_title') && meta.first('dc.description')),
  };
}
