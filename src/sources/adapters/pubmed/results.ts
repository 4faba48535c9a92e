import { escapeHtml } from '../../../text/html/escape.js';
import { type PublicationDate, readDate } from '../../dates/read-date.js';
import { asNumber, asObject, asText, asTexts, type JsonObject } from '../../formats/json.js';
import { attributeOf, elementsOf, markupOf, textOf, type XmlElement } from '../../formats/xml.js';
import { explainError } from '../scholarly/failures.js';
import { elementAt, type Formats, type Results, textAt, textsOf, type Work } from '../scholarly/results.js';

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
  const title = [
    elementAt(work, 'articletitle'),
    elementAt(work, 'vernaculartitle'),
    elementAt(book, 'booktitle'),
  ].find(textOf);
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
      ...elementsOf(elementAt(citation, 'meshheadinglist')).flatMap((term) =>
        textsOf(term, 'descriptorname'),
      ),
    ],
  };
}

function readXmlReply(root: XmlElement): Results | undefined {
  if (!['esearchresult', 'efetchresult', 'pubmedarticleset'].includes(root.name)) return undefined;
  const error = textAt(root, 'error');
  if (error) throw explainError('PubMed', error);
  if (root.name === 'esearchresult') {
    return {
      items: textsOf(elementAt(root, 'idlist'), 'id').map(identify),
      total: asNumber(textAt(root, 'count')),
    };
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
export const pubMedFormats: Formats = { name: 'PubMed', json: readJsonReply, xml: readXmlReply };
