import type { WebDocument } from '../../connection.js';
import { readDate } from '../../dates/read-date.js';
import { asList, asNumber, asObject, asText, asTexts, type JsonObject } from '../../formats/json.js';
import {
  attributeIn,
  elementsIn,
  hasClass,
  htmlIn,
  type PageElement,
  readPage,
  textIn,
} from '../../pages/page.js';
import type { RawPublication } from '../../publication.js';
import { readOaiReply } from '../oai-pmh/results.js';
import { explainError } from '../scholarly/failures.js';
import { type Formats, readPaperPage, type Results } from '../scholarly/results.js';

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

function readLegacyPage(document: WebDocument): Results | undefined {
  const { elements } = readPage(document);
  const withId = (id: string): PageElement | undefined =>
    elements.find((element) => attributeIn(element, 'id') === id);
  const abstract = withId('abstract');
  const phrases = withId('keywords');
  const paper = readPaperPage(document, {
    ...(abstract && { html: htmlIn(abstract) }),
    // The page's `keywords` tag holds the site's name and the authors.
    tags:
      phrases && elementsIn(phrases).flatMap((part) => (part.tagName === 'a' ? (textIn(part) ?? []) : [])),
  });
  if (paper) return paper;
  // A search that finds nothing shows `div.error` instead of the list.
  if (!withId('result_list') && !elements.some((element) => hasClass(element, 'error'))) return undefined;
  return { items: elements.filter((element) => hasClass(element, 'result')).map(readLegacyResult) };
}

function readApiReply(reply: JsonObject): Results | undefined {
  if (reply.detail) {
    const reasons = asList(reply.detail).map((reason) => asObject(reason).msg ?? reason);
    throw explainError('CiteSeerX', asTexts(reasons).join('; '));
  }
  const papers = reply.response ?? reply.paper;
  if (!papers) return undefined;
  return { items: asList(papers).map(asObject).map(readPaper), total: asNumber(reply.total_results) };
}

export const citeSeerXFormats: Formats = {
  name: 'CiteSeerX',
  json: readApiReply,
  xml: readOaiReply,
  page: readLegacyPage,
};
