import type { WebDocument } from '../../connection.js';
import { readDate } from '../../dates/read-date.js';
import { readLooseText } from '../../feeds/content.js';
import { decodeText } from '../../formats/decode-text.js';
import {
  asList,
  asNumber,
  asObject,
  asText,
  asTexts,
  type JsonObject,
  parseJson,
} from '../../formats/json.js';
import type { RawPublication } from '../../publication.js';
import { SourceError } from '../../source-error.js';

function identify(pii: string | undefined): RawPublication {
  return { externalId: pii, url: pii && `https://www.sciencedirect.com/science/article/pii/${pii}` };
}

function readResult(result: JsonObject): RawPublication {
  const authors = asList(result.authors).map(asObject);
  authors.sort((a, b) => Number(a.order) - Number(b.order));
  return {
    ...identify(asText(result.pii)),
    title: readLooseText(asText(result.title) ?? ''),
    ...readDate(asText(result.publicationDate)),
    authors: asTexts(authors.map((author) => author.name)),
    doi: asText(result.doi),
    venue: asText(result.sourceTitle),
  };
}

function readLegacyEntry(entry: JsonObject): RawPublication {
  return {
    ...identify(asText(entry.pii)),
    title: readLooseText(asText(entry['dc:title']) ?? ''),
    ...readDate(asText(entry['prism:coverDate'])),
    authors: asTexts(asList(asObject(entry.authors).author).map((author) => asObject(author).$ ?? author)),
    doi: asText(entry['prism:doi']),
    venue: asText(entry['prism:publicationName']),
  };
}

/** Reads the reply to a search by PUT, or by the older GET. */
export function readResults(document: WebDocument): { items: RawPublication[]; total: number | undefined } {
  const reply = asObject(parseJson(decodeText(document)));
  if ('resultsFound' in reply) {
    return {
      items: asList(reply.results).map(asObject).map(readResult),
      total: asNumber(reply.resultsFound),
    };
  }
  if (!('search-results' in reply)) {
    throw new SourceError('UNREADABLE', 'The reply is not a ScienceDirect search result.');
  }
  const results = asObject(reply['search-results']);
  // An empty result comes as one entry that holds only an error.
  const entries = asList(results.entry)
    .map(asObject)
    .filter((entry) => !entry.error);
  return { items: entries.map(readLegacyEntry), total: asNumber(results['opensearch:totalResults']) };
}
