import { z } from 'zod';
import { readDate } from '../dates/read-date.js';
import { normalizeDoi } from '../doi.js';
import { attributeOf, elementsOf, localNameOf, textOf, type XmlElement } from '../formats/xml.js';
import { SourceError } from '../source-error.js';
import { type Page, ServiceClient } from './scholarly/client.js';
import { defineService } from './scholarly/define.js';
import { harvest, type Position } from './scholarly/harvest.js';
import { elementAt, type Formats, type Results, textAt, textsOf, type Work } from './scholarly/results.js';
import * as setting from './settings.js';

const PROTOCOL_PARAMETERS = ['verb', 'metadataPrefix', 'set', 'from', 'until', 'resumptionToken'];

const isAddress = (text: string): boolean => /^https?:\/\//i.test(text);
const isPdf = (text: string): boolean => isAddress(text) && /\.pdf(?:$|\?)/i.test(text);

/** Repositories list the days of deposit and change beside that of publication, which is the earliest. */
function findPublicationDate(fields: XmlElement): Work | undefined {
  const dates = textsOf(fields, 'date').flatMap((date) => readDate(date) ?? []);
  return dates.sort((a, b) => a.publishedAt.getTime() - b.publishedAt.getTime())[0];
}

function readRecord(record: XmlElement): Work | [] {
  const header = elementAt(record, 'header');
  const [fields] = elementsOf(elementAt(record, 'metadata'));
  if (!fields || attributeOf(header, 'status') === 'deleted') return [];
  const identifiers = textsOf(fields, 'identifier');
  const addresses = identifiers.filter(isAddress);
  const sources = textsOf(fields, 'source');
  // DOIs under `relation` are those of other works.
  const doi = identifiers.map(normalizeDoi).find(Boolean);
  const descriptions = textsOf(fields, 'description').filter((text) => !text.startsWith('Comment: '));
  return {
    externalId: textAt(header, 'identifier'),
    version: textAt(header, 'datestamp'),
    title: textsOf(fields, 'title')[0],
    url: addresses.find((address) => !isPdf(address)) ?? addresses[0] ?? (doi && `https://doi.org/${doi}`),
    ...findPublicationDate(fields),
    authors: textsOf(fields, 'creator'),
    doi,
    // As in "Sample Letters; Vol. 3 No. 1". An address or an ISSN may stand there too.
    venue: sources.find((source) => !isAddress(source) && /\p{L}{3}/u.test(source))?.split(';')[0],
    language: textAt(fields, 'language'),
    html: descriptions.map((text) => `<div>${text}</div>`).join(''),
    pdfUrl: [...addresses, ...sources].find(isPdf),
    tags: textsOf(fields, 'subject'),
  };
}

export function readOaiReply(root: XmlElement): Results | undefined {
  if (localNameOf(root) !== 'oai-pmh') return undefined;
  const error = elementAt(root, 'error');
  const code = attributeOf(error, 'code');
  if (error && code !== 'noRecordsMatch') {
    const reason = `${code}: ${textOf(error) ?? 'no reason given'}`.slice(0, 200);
    throw new SourceError('BAD_REPLY', `The repository refused the request with the error ${reason}`);
  }
  const list = elementAt(root, 'listrecords') ?? elementAt(root, 'getrecord');
  const cursor = textAt(list, 'resumptiontoken');
  return {
    title: textAt(root, 'identify', 'repositoryname'),
    items: elementsOf(list, 'record').flatMap(readRecord),
    cursor,
    isLast: cursor === undefined,
    asOf: readDate(textAt(root, 'responsedate'))?.publishedAt,
  };
}

const formats: Formats = { name: 'OAI-PMH', xml: readOaiReply };

function hasWords({ title, html, authors, tags }: Work, query = ''): boolean {
  const text = [title, html, authors, tags].join(' ').toLowerCase();
  return (query.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).every((word) => text.includes(word));
}

export const oaiPmhAdapter = defineService({
  name: 'oai-pmh',
  description: 'The records of a repository or journal that speaks OAI-PMH.',
  formats,
  configSchema: z.strictObject({
    query: setting.text('Keeps only the records that have all these words.').optional(),
    apiKey: setting.apiKey(),
    set: setting.text("One of the repository's sets.").optional(),
    from: z.iso.date().optional().describe('The first day of changes to gather, as 2024-03-31.'),
    maxItems: setting.maxItems(100_000),
  }),
  async *read(visit) {
    // People paste the address of a whole request.
    const base = new URL(visit.url);
    const set = visit.config.set ?? base.searchParams.get('set') ?? undefined;
    const from = visit.config.from ?? base.searchParams.get('from') ?? undefined;
    for (const name of PROTOCOL_PARAMETERS) base.searchParams.delete(name);
    const client = new ServiceClient(visit, {
      formats,
      base: base.href,
      intervalMs: 0,
      // 503 with Retry-After is how a repository sets the pace of a long list.
      patienceMs: 60_000,
      alsoAnswersWith: 422,
    });

    async function fetchPage({ cursor, since, page }: Position): Promise<Page> {
      const verb = 'ListRecords';
      try {
        if (cursor !== undefined) return await client.ask('', { verb, resumptionToken: cursor });
      } catch (error) {
        const isExpiredToken = page === 1 && error instanceof SourceError && error.fault === 'BAD_REPLY';
        if (!isExpiredToken) throw error;
      }
      // Every repository takes whole days, so there is no need to ask for its granularity.
      return client.ask('', { verb, metadataPrefix: 'oai_dc', set, from: since ?? from });
    }

    const listing = { pageSize: Infinity, depth: Infinity, overlapDays: 1, isArchive: true, fetchPage };
    for await (const batch of harvest(visit, listing)) {
      yield { ...batch, works: batch.works.filter((work) => hasWords(work, visit.config.query)) };
    }
  },
});
