import type { WebDocument } from '../../connection.js';
import { readDate } from '../../dates/read-date.js';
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
import {
  attributeIn,
  elementsIn,
  hasClass,
  isHtmlPage,
  type PageElement,
  readPage,
  textIn,
} from '../../pages/page.js';
import type { RawPublication } from '../../publication.js';
import { SourceError } from '../../source-error.js';

interface Results {
  items: RawPublication[];
  total?: number;
}

// CiteSeerX calls its own ids "doi" in addresses. They are not DOIs.

function readPaper(paper: JsonObject): RawPublication {
  const id = asText(paper.id);
  return {
    externalId: id,
    title: asText(paper.title),
    url: id && `/doc_view/pid/${encodeURIComponent(id)}`,
    ...readDate(asText(paper.year)),
    authors: asTexts(paper.authors),
    venue: asText(paper.venue) ?? asText(paper.journal),
    text: asText(paper.abstract),
    pdfUrl: id && `/document?repid=rep1&type=pdf&doi=${encodeURIComponent(id)}`,
  };
}

function readLegacyResult(result: PageElement): RawPublication {
  const parts = elementsIn(result);
  const part = (name: string): PageElement | undefined => parts.find((element) => hasClass(element, name));
  const url = attributeIn(part('doc_details'), 'href')?.replace(/;jsessionid=[^?]*/i, '');
  return {
    externalId: url?.match(/[?&]doi=([^&]+)/)?.[1],
    title: textIn(part('doc_details')),
    url: url?.replace(/&rank=\d+/, ''),
    ...readDate(textIn(part('pubyear'))),
    authors: textIn(part('authors'))
      ?.replace(/^by (?:unknown authors$)?/, '')
      .split(','),
    venue: textIn(part('pubvenue'))?.replace(/^- /, ''),
    text: textIn(part('pubabstract')) ?? textIn(part('snippet')),
  };
}

function readLegacyPage(document: WebDocument): Results {
  const { elements } = readPage(document);
  const results = elements.filter((element) => hasClass(element, 'result'));
  // A search that finds nothing shows `div.error` instead.
  if (
    elements.some((element) => attributeIn(element, 'id') === 'result_list' || hasClass(element, 'error'))
  ) {
    return { items: results.map(readLegacyResult) };
  }
  throw new SourceError(
    'UNAVAILABLE',
    'CiteSeerX is unavailable: it sent a page that holds no search results.',
  );
}

/** Reads a search or a single paper from the API, or a result page of the older site. */
export function readResults(document: WebDocument): Results {
  if (isHtmlPage(document)) return readLegacyPage(document);
  const reply = asObject(parseJson(decodeText(document)));
  const papers = reply.response ?? reply.paper;
  if (!papers) throw new SourceError('UNREADABLE', 'The reply is not a CiteSeerX search result.');
  return { items: asList(papers).map(asObject).map(readPaper), total: asNumber(reply.total_results) };
}
