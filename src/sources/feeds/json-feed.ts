import { decodeHTMLStrict } from 'entities';
import type { ParsedDocument } from '../adapter.js';
import { readDate } from '../dates/read-date.js';
import { asList, asNumber, asObject, asText, asTexts, type JsonObject } from '../formats/json.js';
import type { Enclosure, RawPublication } from '../publication.js';
import { SourceError } from '../source-error.js';

function readAuthors(owner: JsonObject): string[] | undefined {
  const names = asTexts(
    asList(owner.authors ?? owner.author).map((author) => asObject(author).name ?? author),
  );
  return names.length > 0 ? names : undefined;
}

function readAttachments(item: JsonObject): Enclosure[] {
  return asList(item.attachments)
    .map(asObject)
    .map((file) => ({
      url: asText(file.url) ?? '',
      type: asText(file.mime_type) ?? null,
      size: asNumber(file.size_in_bytes) ?? null,
    }));
}

function readItem(item: JsonObject, feed: JsonObject): RawPublication {
  const id = asText(item.id);
  const language = asText(item.language) ?? asText(feed.language);
  const enclosures = readAttachments(item);
  return {
    externalId: id,
    // Plain text by the format's rules, but WordPress leaves entities in it.
    title: decodeHTMLStrict(asText(item.title) ?? ''),
    url:
      asText(item.url) ?? asText(item.external_url) ?? (id?.match(/^https?:\/\//) ? id : enclosures[0]?.url),
    ...(readDate(asText(item.date_published), language) ?? readDate(asText(item.date_modified), language)),
    authors: readAuthors(item) ?? readAuthors(feed),
    language,
    html: asText(item.content_html),
    text: asText(item.content_text) ?? asText(item.summary),
    imageUrl: asText(item.image) ?? asText(item.banner_image),
    enclosures,
    tags: asTexts(item.tags),
  };
}

/** Reads JSON Feed 1.0 and 1.1. */
export function readJsonFeed(json: unknown): ParsedDocument {
  const feed = asObject(json);
  const hasVersion = asText(feed.version)?.includes('jsonfeed.org');
  if (!hasVersion && !(Array.isArray(feed.items) && asText(feed.title))) {
    throw new SourceError('UNREADABLE', 'The document is JSON, but not a JSON Feed.');
  }
  return {
    title: asText(feed.title),
    items: asList(feed.items).map((item) => readItem(asObject(item), feed)),
  };
}
