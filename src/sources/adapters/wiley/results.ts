import { readDate } from '../../dates/read-date.js';
import { asNumber } from '../../formats/json.js';
import { elementsOf, localNameOf, markupOf, type XmlElement } from '../../formats/xml.js';
import { crossrefFormats } from '../crossref/results.js';
import { explainError } from '../scholarly/failures.js';
import {
  elementAt,
  type Formats,
  readPaddedDate,
  type Results,
  textAt,
  textsOf,
  type Work,
} from '../scholarly/results.js';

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

export const wileyFormats: Formats = {
  name: 'Wiley',
  json: crossrefFormats.json,
  xml: readSruReply,
  feedEntry: readFeedEntry,
};
