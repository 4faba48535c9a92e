import { z } from 'zod';
import type { Visit } from '../adapter.js';
import type { WebDocument, WebReply, WebRequest } from '../connection.js';
import { readDate } from '../dates/read-date.js';
import { asList, asNumber, asObject, asText, asTexts, type JsonObject } from '../formats/json.js';
import {
  attributeIn,
  elementsIn,
  hasClass,
  htmlIn,
  type PageElement,
  readPage,
  textIn,
} from '../pages/page.js';
import { SourceError } from '../source-error.js';
import { readOaiReply } from './oai-pmh.js';
import { NoSuchRoute, type Page, ServiceClient } from './scholarly/client.js';
import { defineService } from './scholarly/define.js';
import { explainError } from './scholarly/failures.js';
import { harvest, type Position } from './scholarly/harvest.js';
import { type Formats, readPaperPage, type Results, type Work } from './scholarly/results.js';
import * as setting from './settings.js';

const DEPTH = 10_000;
const MAX_REDIRECTS = 5;

// CiteSeerX calls its own ids "doi" in addresses. They are not DOIs.

function readPaper(paper: JsonObject): Work {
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

function readLegacyResult(result: PageElement): Work {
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

const formats: Formats = { name: 'CiteSeerX', json: readApiReply, xml: readOaiReply, page: readLegacyPage };

/** Follows redirects itself, to see one to the archive without going there and to keep a POST a POST. */
async function connect(
  visit: Visit,
  url: string,
  request: WebRequest = {},
  redirects = 0,
): Promise<WebReply> {
  const reply = await visit.connection.connect(url, { ...request, followRedirects: false });
  const { location } = reply.headers;
  const next = location && reply.status >= 300 && reply.status < 400 ? URL.parse(location, url) : null;
  if (!next || redirects === MAX_REDIRECTS) return reply;
  if (`.${next.hostname}`.endsWith('.archive.org')) {
    const cause = 'its address redirects to the Internet Archive. Try OpenAlex or arXiv.';
    throw new SourceError('UNAVAILABLE', `CiteSeerX is unavailable: ${cause}`);
  }
  const credentials = next.origin === new URL(url).origin ? request.credentials : undefined;
  return connect(visit, next.href, { ...request, credentials }, redirects + 1);
}

export const citeSeerXAdapter = defineService({
  name: 'citeseerx',
  description:
    'A search of CiteSeerX or a copy of it. The public service is reported offline since March 2026.',
  defaultUrl: 'https://citeseerx.ist.psu.edu',
  formats,
  configSchema: z.strictObject({
    query: setting.text('Words to find.'),
    apiKey: setting.apiKey('The token of a copy that wants one.'),
    site: z
      .enum(['auto', 'api', 'legacy'])
      .default('auto')
      .describe('The JSON API, the result pages of an older copy, or whichever the site has.'),
    sort: setting.sort('relevance'),
    maxItems: setting.maxItems(DEPTH),
  }),
  searchSettings: { sort: 'relevance' },
  read(visit) {
    const { query, apiKey, sort } = visit.config;
    let { site } = visit.config;
    const client = new ServiceClient(visit, {
      formats,
      base: visit.url.replace(/(?:\/api)?(?:\/search)?\/?$/, ''),
      intervalMs: 300,
      credentials: apiKey ? { token: apiKey } : undefined,
      connection: { connect: (url, request) => connect(visit, url, request) },
    });
    // With no date to filter by, only this order brings new works to the top for later runs.
    const isByDate = sort === 'date' || visit.memory.since !== undefined;

    async function fetchPage({ page, size, offset }: Position): Promise<Page> {
      const sortBy = isByDate ? 'Year' : 'Relevance';
      const question = { queryString: query, page, pageSize: size, sortBy, must_have_pdf: false };
      try {
        if (site !== 'legacy') return await client.askInJson('POST', 'api/search', question);
      } catch (error) {
        if (site === 'api' || !(error instanceof NoSuchRoute)) throw error;
        site = 'legacy';
      }
      return client.ask('search', { q: query, t: 'doc', sort: isByDate ? 'date' : 'rlv', start: offset });
    }

    return harvest(visit, { pageSize: 50, depth: DEPTH, fetchPage });
  },
});
