import { hash } from 'node:crypto';
import type { Publication, RawPublication } from '../../sources/index.js';
import { canonicalUrl } from '../../text/html/canonical-url.js';
import { sketchOf } from './sketch.js';
import { arxivIdOf, familyNamesOf, publisherDoiOf, workTitleOf } from './work-names.js';

/** What an item is recognised by. Keys are 60-bit hashes, so no length of address or title can overflow an index. */
export interface Traits {
  /** Of the item as parsed: while it stays the same, nothing else needs to be worked out. */
  fingerprint: string;
  idKey: string | null;
  urlKey: string | null;
  /** Of a publisher's DOI; arXiv's own gives `arxivKey`. */
  doiKey: string | null;
  arxivKey: string | null;
  /** Of the title as every service would give it, if it has authors and is not generic. */
  workKey: string | null;
  /** The first authors' family names, between spaces. */
  families: string;
  /** Whether it bears a mark of a paper. News under one headline and byline stays apart, and is linked as copies. */
  isScholarly: boolean;
  /** Of the text, for an item with no title. */
  titleKey: string;
  textKey: string | null;
  /** The source's date, in milliseconds since 1970. */
  datedAt: number | null;
  titleSketch: string;
  textSketch: string;
}

function keyOf(text: string): string {
  return BigInt(`0x${hash('sha1', text).slice(0, 15)}`).toString();
}

export function urlKeyOf(url: string): string {
  return keyOf(canonicalUrl(url).page);
}

export function fingerprintOf(supplier: string, item: RawPublication, documentOrigin?: string): string {
  // The body is left out of the JSON, as escaping it would cost more than hashing it.
  const whole = `${supplier} ${JSON.stringify({ ...item, html: undefined })} ${item?.html ?? ''}`;
  // With no id to go by, a feed that moves to another host would seem to be all new, since its relative links move too.
  return keyOf(documentOrigin && !item?.externalId ? whole.replaceAll(documentOrigin, '') : whole);
}

/** Ids and titles mean something within one supplier only; addresses and DOIs mean the same everywhere. */
export function traitsOf(supplier: string, fingerprint: string, item: Publication): Traits {
  const id = item.externalId === null ? null : canonicalUrl(item.externalId);
  const body = item.text || item.html;
  const doi = publisherDoiOf(item);
  const arxivId = arxivIdOf(item);
  const families = familyNamesOf(item);
  const workTitle = workTitleOf(item, families);
  return {
    fingerprint,
    idKey: id && keyOf(`${supplier} ${id.page}${id.fragment}`),
    urlKey: item.url && urlKeyOf(item.url),
    doiKey: doi && keyOf(doi),
    arxivKey: arxivId && keyOf(arxivId),
    workKey: workTitle && keyOf(workTitle),
    families: families.join(' '),
    isScholarly: Boolean(doi ?? arxivId ?? item.venue ?? item.pdfUrl) || item.datePrecision === 'YEAR',
    titleKey: keyOf(`${supplier} ${item.title.toLowerCase() || body}`),
    textKey: body ? keyOf(body) : null,
    datedAt: item.publishedAt?.getTime() ?? null,
    titleSketch: sketchOf(item.title, 'words'),
    textSketch: sketchOf(item.text, 'pairs'),
  };
}
