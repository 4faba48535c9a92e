import { removeUnprintable } from '../html/characters.js';
import { escapeHtml } from '../html/escape.js';

/** All strings are plain text, but for `html`. */
export interface FeedEntry {
  id: string;
  title: string;
  url: string | null;
  byline: string | null;
  publishedAt: Date;
  updatedAt: Date;
  summary: string;
  html?: string;
  related?: { url: string; title: string }[];
}

export interface Feed {
  id: string;
  title: string;
  updatedAt: Date;
  entries: FeedEntry[];
  selfUrl?: string;
}

export type ServedFeed = Feed & { selfUrl: string; homeUrl: string };

const ATOM = 'http://www.w3.org/2005/Atom';

/** RFC 4287. */
export function writeAtom(feed: Feed): string {
  const entries = feed.entries.map((entry) =>
    [
      '<entry>',
      xmlElement('id', entry.id),
      atomText('title', entry.title),
      xmlElement('published', entry.publishedAt.toISOString()),
      xmlElement('updated', entry.updatedAt.toISOString()),
      entry.byline ? `<author>${xmlElement('name', entry.byline)}</author>` : '',
      entry.url ? `<link href="${escapeHtml(entry.url)}"/>` : '',
      ...(entry.related ?? []).map(
        ({ url, title }) => `<link rel="related" href="${escapeHtml(url)}" title="${escapeHtml(title)}"/>`,
      ),
      // An entry that has no link must have content.
      atomText(entry.url || entry.html ? 'summary' : 'content', entry.summary),
      entry.html ? `<content type="html">${escapeHtml(entry.html)}</content>` : '',
      '</entry>',
    ].join(''),
  );
  return xmlDocument([
    `<feed xmlns="${ATOM}">`,
    xmlElement('id', feed.id),
    atomText('title', feed.title),
    xmlElement('updated', feed.updatedAt.toISOString()),
    '<author><name>Gleaner</name></author>',
    ...(feed.selfUrl ? [`<link rel="self" href="${escapeHtml(feed.selfUrl)}"/>`] : []),
    ...entries,
    '</feed>',
  ]);
}

/** RSS 2.0. */
export function writeRss(feed: ServedFeed): string {
  const items = feed.entries.map((entry) =>
    [
      '<item>',
      `<guid isPermaLink="false">${escapeHtml(entry.id)}</guid>`,
      xmlElement('title', entry.title),
      entry.url ? xmlElement('link', entry.url) : '',
      xmlElement('pubDate', entry.publishedAt.toUTCString()),
      entry.byline ? xmlElement('dc:creator', entry.byline) : '',
      // Readers take a description for HTML.
      xmlElement('description', escapeHtml(entry.summary)),
      entry.html ? xmlElement('content:encoded', entry.html) : '',
      '</item>',
    ].join(''),
  );
  return xmlDocument([
    `<rss version="2.0" xmlns:atom="${ATOM}" xmlns:dc="http://purl.org/dc/elements/1.1/"` +
      ' xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>',
    xmlElement('title', feed.title),
    xmlElement('link', feed.homeUrl),
    xmlElement('description', escapeHtml(feed.title)),
    xmlElement('lastBuildDate', feed.updatedAt.toUTCString()),
    `<atom:link rel="self" type="application/rss+xml" href="${escapeHtml(feed.selfUrl)}"/>`,
    ...items,
    '</channel></rss>',
  ]);
}

/** JSON Feed 1.1. */
export function writeJsonFeed(feed: ServedFeed): string {
  return JSON.stringify({
    version: 'https://jsonfeed.org/version/1.1',
    title: feed.title,
    home_page_url: feed.homeUrl,
    feed_url: feed.selfUrl,
    items: feed.entries.map((entry) => ({
      id: entry.id,
      url: entry.url ?? undefined,
      title: entry.title,
      summary: entry.summary,
      ...(entry.html ? { content_html: entry.html } : { content_text: entry.summary }),
      date_published: entry.publishedAt,
      date_modified: entry.updatedAt,
      authors: entry.byline ? [{ name: entry.byline }] : undefined,
    })),
  });
}

export function xmlDocument(lines: string[]): string {
  return removeUnprintable(['<?xml version="1.0" encoding="utf-8"?>', ...lines].join('\n'));
}

export function xmlElement(name: string, text: string): string {
  return `<${name}>${escapeHtml(text)}</${name}>`;
}

/** Text is Atom's default, but many feed readers look for markup unless it is stated. */
function atomText(name: string, text: string): string {
  return `<${name} type="text">${escapeHtml(text)}</${name}>`;
}
