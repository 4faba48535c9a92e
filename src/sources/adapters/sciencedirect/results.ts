import { readDate } from '../../dates/read-date.js';
import { asList, asNumber, asObject, asText, asTexts, type JsonObject } from '../../formats/json.js';
import { elementsOf, localNameOf, markupOf, type XmlElement } from '../../formats/xml.js';
import { SourceError } from '../../source-error.js';
import { explainError } from '../scholarly/failures.js';
import { elementAt, latestOf, readPaddedDate, textAt, textsOf } from '../scholarly/results.js';
import type { Formats, Results, Work } from '../scholarly/results.js';
import { readScriptedPage } from './article-page.js';

const NAME = 'ScienceDirect';

/** A record punctuates the PII that a search gives bare. */
function identify(written: string | undefined): Work {
  const pii = written?.replace(/[^a-z\d]/gi, '');
  return { externalId: pii, url: pii && `https://www.sciencedirect.com/science/article/pii/${pii}` };
}

function explain(code: unknown, words: unknown): SourceError {
  if (code !== 'AUTHENTICATION_ERROR' && code !== 'AUTHORIZATION_ERROR') {
    return explainError(NAME, asTexts([code, words]).join(': '));
  }
  return new SourceError(
    'CREDENTIALS_REFUSED',
    'ScienceDirect refused the API key: it is wrong, or has no access from this network without an institution token.',
  );
}

/** Elsevier's JSON wraps most repeated values as `{"$": value}`. */
function readValues(values: unknown): string[] {
  return asTexts(asList(values).map((value) => asObject(value).$ ?? value));
}

function readResult(result: JsonObject): Work {
  const authors = asList(result.authors).map(asObject);
  authors.sort((a, b) => Number(a.order) - Number(b.order));
  return {
    url: asText(result.uri),
    ...(asText(result.pii) && identify(asText(result.pii))),
    title: asText(result.title),
    ...readPaddedDate(asText(result.publicationDate)),
    authors: asTexts(authors.map((author) => author.name)),
    doi: asText(result.doi),
    venue: asText(result.sourceTitle),
  };
}

/** An entry of a search by GET, or the core of one article's record. */
function readEntry(entry: JsonObject): Work {
  const date = readDate(asText(entry['prism:coverDisplayDate'])?.replace('Available online', ''));
  return {
    ...identify(asText(entry.pii)),
    title: asText(entry['dc:title']),
    ...(date ?? readPaddedDate(asText(entry['prism:coverDate']))),
    authors: readValues(asObject(entry.authors).author ?? entry['dc:creator']),
    doi: asText(entry['prism:doi']),
    venue: asText(entry['prism:publicationName']),
    html: asText(entry['dc:description']),
    tags: readValues(entry['dcterms:subject']),
  };
}

function readJsonReply(reply: JsonObject): Results | undefined {
  if (reply['service-error']) {
    const status = asObject(asObject(reply['service-error']).status);
    throw explain(status.statusCode, status.statusText);
  }
  if (reply['error-response']) {
    const error = asObject(reply['error-response']);
    throw explain(error['error-code'], error['error-message']);
  }
  if ('resultsFound' in reply) {
    const results = asList(reply.results).map(asObject);
    const asOf = latestOf(results.map((result) => asText(result.loadDate)));
    return { items: results.map(readResult), total: asNumber(reply.resultsFound), asOf };
  }
  const { coredata } = asObject(reply['full-text-retrieval-response']);
  if (coredata) return { items: [readEntry(asObject(coredata))] };
  if (!reply['search-results']) return undefined;
  const results = asObject(reply['search-results']);
  // An empty result comes as one entry that holds only an error.
  const entries = asList(results.entry)
    .map(asObject)
    .filter((entry) => !entry.error);
  return { items: entries.map(readEntry), total: asNumber(results['opensearch:totalResults']) };
}

function readXmlEntry(entry: XmlElement): Work {
  const description = elementAt(entry, 'description');
  return readEntry({
    pii: textAt(entry, 'pii'),
    'dc:title': textAt(entry, 'title'),
    'dc:creator': textsOf(entry, 'creator'),
    'dc:description': description && markupOf(description),
    'dcterms:subject': textsOf(entry, 'subject'),
    'prism:doi': textAt(entry, 'doi'),
    'prism:coverDate': textAt(entry, 'coverdate'),
    'prism:coverDisplayDate': textAt(entry, 'coverdisplaydate'),
    'prism:publicationName': textAt(entry, 'publicationname'),
  });
}

function readXmlReply(root: XmlElement): Results | undefined {
  switch (localNameOf(root)) {
    case 'service-error':
      throw explain(textAt(root, 'status', 'statuscode'), textAt(root, 'status', 'statustext'));
    case 'error-response':
      throw explain(textAt(root, 'error-code'), textAt(root, 'error-message'));
    case 'full-text-retrieval-response':
      return { items: elementsOf(root, 'coredata').map(readXmlEntry) };
    default:
      return undefined;
  }
}

/** The description is the date, journal and authors, which are read already, and seldom anything else. */
function readFeedEntry(entry: Work): Work {
  const pii = entry.url?.match(/\/pii\/(\w+)/)?.[1];
  const html = entry.html?.replace(
    /<p>(?:<b>)?(?:Publication date|Source|Author\(s\)):.{0,20000}?<\/p>/gs,
    '',
  );
  return { ...entry, ...(pii && identify(pii)), html };
}

export const formats: Formats = {
  name: NAME,
  json: readJsonReply,
  xml: readXmlReply,
  page: readScriptedPage,
  feedEntry: readFeedEntry,
};
