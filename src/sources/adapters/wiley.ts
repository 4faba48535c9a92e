import { z } from 'zod';
import { readDate } from '../dates/read-date.js';
import { asNumber } from '../formats/json.js';
import { elementsOf, localNameOf, markupOf, type XmlElement } from '../formats/xml.js';
import { crossrefFormats, crossrefSettings, harvestCrossref } from './crossref.js';
import { NoSuchRoute, ServiceClient } from './scholarly/client.js';
import { defineService } from './scholarly/define.js';
import { explainError } from './scholarly/failures.js';
import { harvest } from './scholarly/harvest.js';
import { elementAt, readPaddedDate, type Results, textAt, textsOf, type Work } from './scholarly/results.js';
import * as setting from './settings.js';

// Wiley has many DOI prefixes, but is one member of Crossref.
const WILEY_ONLY = 'member:311';
const CQL_INDEX = /\b(?:dc|cql)\.\w+ ?[=<>]/;

function readRecord(record: XmlElement): Work {
  const doi = textAt(record, 'identifier')?.split('@')[0];
  const description = elementAt(record, 'description');
  const year = textAt(record, 'issued');
  const date = textAt(record, 'date');
  return {
    externalId: doi?.toLowerCase(),
    doi,
    title: textAt(record, 'title'),
    url: doi ? `https://onlinelibrary.wiley.com/doi/${encodeURI(doi)}` : textAt(record, 'url'),
    // The date may be that of going online, decades after the issue.
    ...(date?.startsWith(year ?? '') ? readPaddedDate(date) : readDate(year)),
    authors: [...textsOf(record, 'creator'), ...textsOf(record, 'contributor')],
    venue: textAt(record, 'ispartof'),
    html: description && markupOf(description),
    pdfUrl: doi && `https://onlinelibrary.wiley.com/doi/pdf/${encodeURI(doi)}`,
    tags: textsOf(record, 'subject'),
  };
}

function readSruReply(root: XmlElement): Results | undefined {
  if (!['searchretrieveresponse', 'diagnostics'].includes(localNameOf(root))) return undefined;
  const records = elementsOf(elementAt(root, 'records'), 'record').flatMap((record) =>
    elementsOf(elementAt(record, 'recorddata'), 'dc'),
  );
  const diagnostic = elementAt(elementAt(root, 'diagnostics') ?? root, 'diagnostic');
  // Beside records, a diagnostic is only a warning.
  if (diagnostic && records.length === 0) {
    const words = ['message', 'details'].flatMap((name) => textsOf(diagnostic, name));
    throw explainError('Wiley', words.join(': ') || textAt(diagnostic, 'uri'));
  }
  return { items: records.map(readRecord), total: asNumber(textAt(root, 'numberofrecords')) };
}

/** With no abstract, the description is the issue, as in "Sample Letters, EarlyView." */
function readFeedEntry(entry: Work): Work {
  const isIssueOnly = /^<p>[^<]{1,200}, (?:EarlyView|Accepted Article|Volume \d[^<]{0,100})\.?<\/p>$/.test(
    entry.html ?? '',
  );
  return { ...entry, externalId: entry.doi ?? entry.externalId, html: isIssueOnly ? undefined : entry.html };
}

const formats = { ...crossrefFormats, name: 'Wiley', xml: readSruReply, feedEntry: readFeedEntry };

function toCql(query: string): string {
  if (CQL_INDEX.test(query)) return `(${query})`;
  const terms = query.match(/"[^"]+"|[^\s"]+/g) ?? [];
  return terms
    .filter((term) => term !== 'AND')
    .map((term) => `cql.anywhere="${term.replace(/["\\]/g, '')}"`)
    .join(' and ');
}

export const wileyAdapter = defineService({
  name: 'wiley',
  description: "A search of Wiley Online Library, through Crossref or Wiley's SRU service.",
  defaultUrl: 'https://api.crossref.org',
  formats,
  configSchema: crossrefSettings.omit({ filter: true }).extend({
    apiKey: setting.apiKey(),
    route: z
      .enum(['auto', 'crossref', 'sru'])
      .default('auto')
      .describe("Crossref's records of Wiley's works, Wiley's own SRU search, or whichever the address has."),
  }),
  searchSettings: { sort: 'relevance' },
  async *read(visit) {
    const { route, query } = visit.config;
    const { hostname, pathname } = new URL(visit.url);
    const isWileysOwn = `.${hostname}`.endsWith('.wiley.com') || /\/action(?:\/sru)?\/?$/.test(pathname);
    if (route === 'crossref' || (route === 'auto' && !isWileysOwn)) {
      try {
        // A key for Wiley is not for Crossref to see.
        return yield* harvestCrossref(visit, { ...visit.config, apiKey: undefined, filter: WILEY_ONLY });
      } catch (error) {
        if (route === 'crossref' || !(error instanceof NoSuchRoute)) throw error;
      }
    }
    const client = new ServiceClient(visit, { formats, intervalMs: 350 });
    yield* harvest(visit, {
      pageSize: 20,
      depth: 2000,
      // Its dates are those of issues, padded to the start of the month.
      overlapDays: 60,
      fetchPage: ({ offset, size, since }) =>
        client.ask('action/sru', {
          query: toCql(query) + (since ? ` and dc.date>${since}` : ''),
          startRecord: offset + 1,
          maximumRecords: size,
        }),
    });
  },
});
