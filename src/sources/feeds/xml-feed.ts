import type { ParsedDocument } from '../adapter.js';
import { readDate } from '../dates/read-date.js';
import { normalizeDoi } from '../doi.js';
import { attributeOf, elementsOf, localNameOf, textOf, type XmlElement } from '../formats/xml.js';
import type { RawPublication } from '../publication.js';
import { SourceError } from '../source-error.js';
import { readAuthors } from './authors.js';
import { readBody, readLooseText, readTitle } from './content.js';
import { Fields } from './fields.js';
import { addJournalDetails } from './journal-details.js';
import { readLinks } from './links.js';

// Each list is in order of preference.
const TITLES = ['title', 'dc:title', 'dcterms:title', 'itunes:title', 'media:title'];
const BODIES = [
  ...['content:encoded', 'content', 'xhtml:body', 'body', 'fullitem', 'yandex:full-text'],
  ...['dc:description', 'description', 'summary', 'dcterms:abstract', 'itunes:summary', 'media:description'],
];
const DATES = [
  ...['published', 'pubdate', 'issued', 'dcterms:issued', 'dc:date', 'prism:publicationdate'],
  ...['updated', 'modified', 'dcterms:modified', 'created', 'dcterms:created', 'prism:coverdate', 'date'],
];
const DOIS = ['prism:doi', 'arxiv:doi', 'dc:identifier', 'guid', 'id', 'link'];
const ROOTS = new Set(['rss', 'rdf', 'feed', 'channel', 'entry']);
const ENTRIES = new Set(['item', 'entry', 'atom:entry']);

/** What an entry takes from its feed when it says nothing itself. */
interface Inherited {
  authors?: string[];
  language?: string;
}

function readTags(fields: Fields): string[] {
  const tags = [...fields.all('category'), ...fields.all('dc:subject'), ...fields.all('prism:keyword')].map(
    (tag) => attributeOf(tag, 'label') ?? attributeOf(tag, 'term') ?? textOf(tag) ?? '',
  );
  const keywords = fields.text('media:keywords', 'itunes:keywords')?.split(',') ?? [];
  return [...tags, ...keywords].map(readLooseText);
}

function readEntry(element: XmlElement, inherited: Inherited): RawPublication {
  const fields = new Fields(element);
  const language = fields.text('dc:language', 'language') ?? element.language ?? inherited.language;
  const body =
    fields.find(BODIES, readBody) ??
    fields.find(['media:group'], (group) => new Fields(group).find(BODIES, readBody));
  const date = fields.find(DATES, (written) => readDate(textOf(written), language));
  return addJournalDetails({
    externalId: fields.text('guid', 'id') ?? attributeOf(element, 'rdf:about'),
    title: fields.find(TITLES, readTitle),
    publishedAt: date?.publishedAt,
    datePrecision: date?.datePrecision,
    authors:
      readAuthors(fields) ??
      fields.find(['source'], (source) => readAuthors(new Fields(source))) ??
      inherited.authors,
    doi: fields.find(DOIS, (identifier) => normalizeDoi(textOf(identifier))),
    venue: fields.text('prism:publicationname'),
    language,
    html: body?.html,
    baseUrl: body?.baseUrl,
    tags: readTags(fields),
    ...readLinks(fields),
  });
}

/** Entries are in the channel, beside it (RSS 1.0), in a wrapper, or in an entry that was never closed. */
export function findEntries(element: XmlElement): XmlElement[] {
  if (!ENTRIES.has(element.name)) return elementsOf(element).flatMap(findEntries);
  const nested = elementsOf(element).filter((child) => ENTRIES.has(child.name));
  return [element, ...nested.flatMap(findEntries)];
}

export function isFeedRoot(root: XmlElement): boolean {
  const name = localNameOf(root);
  // RDF is also used for much that is not a feed.
  return name === 'rdf'
    ? elementsOf(root).some((child) => /^(?:channel|item)$/.test(child.name))
    : ROOTS.has(name);
}

/** Reads RSS 0.9x, 1.0 and 2.0, and Atom 0.3 and 1.0. */
export function readXmlFeed(root: XmlElement): ParsedDocument {
  const channel = new Fields(elementsOf(root, 'channel')[0] ?? root);
  // Half an entry would overwrite the whole one that an earlier run stored.
  const entries = findEntries(root).filter((entry) => entry.isComplete);
  if (entries.length === 0 && !channel.element.isComplete) {
    throw new SourceError('UNREADABLE', 'The feed is cut short before the end of its first entry.');
  }
  const inherited = { authors: readAuthors(channel), language: channel.text('language', 'dc:language') };
  return {
    title: channel.find(TITLES, readTitle),
    items: entries.map((entry) => readEntry(entry, inherited)),
  };
}
