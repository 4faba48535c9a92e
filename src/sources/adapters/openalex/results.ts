import { asList, asNumber, asObject, asText, asTexts, type JsonObject } from '../../formats/json.js';
import { explainError } from '../scholarly/failures.js';
import { type Formats, latestOf, readPaddedDate, type Results, type Work } from '../scholarly/results.js';

/** OpenAlex gives an abstract as each word with its positions. */
function readAbstract(index: JsonObject): string {
  return Object.entries(index)
    .flatMap(([word, positions]) => asList(positions).map((position) => ({ word, at: Number(position) })))
    .sort((a, b) => a.at - b.at)
    .map(({ word }) => word)
    .join(' ');
}

function readAuthor(authorship: JsonObject): unknown {
  return asObject(authorship.author).display_name ?? authorship.raw_author_name;
}

function readWork(work: JsonObject): Work {
  const primary = asObject(work.primary_location);
  const locations = [primary, ...asList(work.locations).map(asObject)];
  const pages = asTexts(locations.map((location) => location.landing_page_url));
  return {
    externalId: asText(work.id)?.split('/').at(-1),
    doi: asText(work.doi),
    title: asText(work.title) ?? asText(work.display_name),
    // The DOI leads to the publisher; the preprint's address is what joins the work to arXiv's record of it.
    url: pages.find((page) => page.includes('//arxiv.org/abs/')) ?? asTexts([pages[0], work.doi, work.id])[0],
    ...readPaddedDate(asText(work.publication_date) ?? asText(work.publication_year)),
    authors: asTexts(asList(work.authorships).map(asObject).map(readAuthor)),
    venue: asText(asObject(primary.source).display_name) ?? asText(primary.raw_source_name),
    language: asText(work.language),
    html: readAbstract(asObject(work.abstract_inverted_index)),
    pdfUrl: asTexts([asObject(work.best_oa_location), ...locations].map((place) => place.pdf_url))[0],
    tags: asTexts(asList(work.keywords).map((keyword) => asObject(keyword).display_name)),
  };
}

function readReply(reply: JsonObject): Results | undefined {
  if (reply.error) throw explainError('OpenAlex', asTexts([reply.error, reply.message]).join(' '));
  if (asText(reply.id)) return { items: [readWork(reply)], isLast: true };
  if (!Array.isArray(reply.results)) return undefined;
  const works = reply.results.map(asObject);
  const meta = asObject(reply.meta);
  const cursor = asText(meta.next_cursor);
  return {
    items: works.map(readWork),
    total: asNumber(meta.count),
    cursor,
    isLast: cursor && works.length > 0 ? undefined : true,
    asOf: latestOf(works.map((work) => asText(work.publication_date))),
  };
}

export const openAlexFormats: Formats = { name: 'OpenAlex', json: readReply };
