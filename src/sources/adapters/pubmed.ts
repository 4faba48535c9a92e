import { z } from 'zod';
import { escapeHtml } from '../../text/html/escape.js';
import { type PublicationDate, readDate } from '../dates/read-date.js';
import { asNumber, asObject, asText, asTexts, type JsonObject } from '../formats/json.js';
import { attributeOf, elementsOf, markupOf, textOf, type XmlElement } from '../formats/xml.js';
import { ServiceClient } from './scholarly/client.js';
import { defineService } from './scholarly/define.js';
import { explainError } from './scholarly/failures.js';
import { harvest } from './scholarly/harvest.js';
import { elementAt, type Formats, type Results, textAt, textsOf, type Work } from './scholarly/results.js';
import * as setting from './settings.js';

const DEPTH = 9999;

function identify(pmid: string | undefined): Work {
  return { externalId: pmid, url: pmid && `https://pubmed.ncbi.nlm.nih.gov/${pmid}/` };
}

/** Of a span such as "1998 Dec-1999 Jan", or a season, only the first year is sure. */
function readPubDate(date: XmlElement | undefined): PublicationDate | null {
  const parts = ['year', 'month', 'day'].flatMap((name) => textsOf(date, name));
  return readDate(parts.join(' ')) ?? readDate(textOf(date)?.match(/\d{4}/)?.[0]);
}

function readAuthors(work: XmlElement | undefined): string[] {
  return elementsOf(work, 'authorlist')
    .filter((list) => attributeOf(list, 'type') !== 'editors')
    .flatMap((list) => elementsOf(list, 'author'))
    .filter((author) => attributeOf(author, 'validyn') !== 'N')
    .map((author) => {
      const given = textAt(author, 'forename') ?? textAt(author, 'initials');
      const parts = ['lastname', 'suffix', 'collectivename'].map((name) => textAt(author, name));
      return asTexts([given, ...parts]).join(' ');
    });
}

function readSection(section: XmlElement): string {
  const label = attributeOf(section, 'label');
  const heading = label && label !== 'UNLABELLED' ? `<b>${escapeHtml(label)}:</b> ` : '';
  return `<p>${heading}${markupOf(section)}</p>`;
}

/** A `PubmedArticle` or a `PubmedBookArticle`. */
function readRecord(record: XmlElement): Work {
  const citation = elementAt(record, 'medlinecitation') ?? elementAt(record, 'bookdocument');
  const work = elementAt(citation, 'article') ?? citation;
  const book = elementAt(work, 'book');
  // References have lists of ids too, deeper down.
  const data = elementAt(record, 'pubmeddata') ?? elementAt(record, 'pubmedbookdata');
  const ids = [...elementsOf(elementAt(data, 'articleidlist')), ...elementsOf(work, 'elocationid')];
  const idOf = (type: string): string | undefined =>
    textOf(ids.find((id) => (attributeOf(id, 'idtype') ?? attributeOf(id, 'eidtype')) === type));
  const titles = ['articletitle', 'vernaculartitle'].map((name) => elementAt(work, name));
  const title = titles.find(textOf) ?? elementsOf(book, 'booktitle').find(textOf);
  const subjects = elementsOf(elementAt(citation, 'meshheadinglist'));
  const authors = readAuthors(work);
  const pmcid = idOf('pmc');
  return {
    ...identify(textAt(citation, 'pmid')),
    title: title && markupOf(title),
    ...(readPubDate(elementAt(book ?? elementAt(work, 'journal', 'journalissue'), 'pubdate')) ??
      readPubDate(elementAt(work, 'articledate'))),
    authors: authors.length > 0 ? authors : readAuthors(book),
    doi: idOf('doi'),
    venue: textAt(work, 'journal', 'title') ?? textAt(book, 'booktitle'),
    html: elementsOf(elementAt(work, 'abstract'), 'abstracttext').map(readSection).join(''),
    pdfUrl: pmcid && `https://pmc.ncbi.nlm.nih.gov/articles/${pmcid}/pdf/`,
    tags: [
      ...elementsOf(citation, 'keywordlist').flatMap((list) => textsOf(list, 'keyword')),
      ...subjects.flatMap((subject) => textsOf(subject, 'descriptorname')),
    ],
  };
}

function readXmlReply(root: XmlElement): Results | undefined {
  if (!['esearchresult', 'efetchresult', 'pubmedarticleset'].includes(root.name)) return undefined;
  const error = textAt(root, 'error');
  if (error) throw explainError('PubMed', error);
  if (root.name === 'esearchresult') {
    const ids = textsOf(elementAt(root, 'idlist'), 'id');
    return { items: ids.map(identify), total: asNumber(textAt(root, 'count')) };
  }
  const records = elementsOf(root).filter(({ name }) => /^pubmed(?:book)?article$/.test(name));
  return { items: records.map(readRecord) };
}

function readJsonReply(reply: JsonObject): Results | undefined {
  const result = asObject(reply.esearchresult);
  const error = asText(reply.error) ?? asText(result.ERROR);
  if (error) throw explainError('PubMed', error);
  if (!reply.esearchresult) return undefined;
  return { items: asTexts(result.idlist).map(identify), total: asNumber(result.count) };
}

/** A search gives works with nothing but an id and an address; a fetch gives the rest. */
const formats: Formats = { name: 'PubMed', json: readJsonReply, xml: readXmlReply };

export const pubMedAdapter = defineService({
  name: 'pubmed',
  description: "A search of PubMed's biomedical literature.",
  defaultUrl: 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils',
  formats,
  configSchema: z.strictObject({
    query: setting.text("Words to find, in PubMed's syntax, as in asthma[mesh] AND children."),
    apiKey: setting.apiKey('An NCBI key, which allows ten requests a second in place of three.'),
    email: setting.email,
    sort: setting.sort('date'),
    maxItems: setting.maxItems(DEPTH),
  }),
  searchSettings: { sort: 'relevance' },
  async *read(visit) {
    const { query, apiKey, email, sort } = visit.config;
    const base = visit.url.replace(/\/e(?:search|fetch)\.fcgi\/?$/, '');
    const client = new ServiceClient(visit, { formats, base, intervalMs: apiKey ? 100 : 334 });
    const common = { db: 'pubmed', tool: 'gleaner', email, api_key: apiKey || undefined };
    const searches = harvest(visit, {
      // More ids than this do not fit the address of a fetch.
      pageSize: 200,
      depth: DEPTH,
      overlapDays: 3,
      fetchPage: ({ offset, size, since }) =>
        client.ask('entrez/eutils/esearch.fcgi', {
          ...common,
          term: query,
          retmode: 'json',
          retstart: offset,
          retmax: Math.min(size, DEPTH - offset),
          // With no order given, the latest additions come first.
          sort: sort === 'relevance' ? sort : undefined,
          // One bound without the other is ignored.
          ...(since && { datetype: 'edat', mindate: since.replaceAll('-', '/'), maxdate: '3000/01/01' }),
        }),
    });
    for await (const search of searches) {
      // A note on the run, with no ids to fetch.
      if (search.parsed) {
        yield search;
        continue;
      }
      const ids = search.works.map((work) => work.externalId);
      const records = await client.ask('entrez/eutils/efetch.fcgi', {
        ...common,
        retmode: 'xml',
        id: ids.join(),
      });
      // A fetch need not keep the search's order.
      const byId = new Map(records.items.map((item) => [item.externalId, item]));
      yield { ...records.document, works: ids.flatMap((id) => byId.get(id) ?? []) };
    }
  },
});
