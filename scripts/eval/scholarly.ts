import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Publication, readDocument } from '../../src/index.js';

const ADAPTERS = [
  'sciencedirect',
  'citeseerx',
  'wiley',
  'crossref',
  'arxiv',
  'openalex',
  'pubmed',
  'oai-pmh',
];
const FIELDS = ['title', 'url', 'publishedAt', 'byline', 'doi', 'venue', 'text', 'pdfUrl'] as const;
// A recording's name says what kind of reply it is.
const ERROR_NAME = /error|badresumptiontoken/;
const EMPTY_NAME = /empty|past-the-end|norecordsmatch|deleted|identify/;
const LEFTOVER = /<\/[a-z][\w:-]*>|&(?:amp|lt|gt|#\d+);|^abstract\b/i;

function describe(items: Publication[]): string {
  const counts = FIELDS.map((field) => `${field} ${items.filter((item) => item[field]).length}`);
  return items.length === 0 ? 'no items' : `${items.length} items: ${counts.join(', ')}`;
}

async function check(folder: string, adapter: string, file: string): Promise<[isRight: boolean, string]> {
  const bytes = readFileSync(join(folder, adapter, file));
  try {
    const { items } = await readDocument(bytes, { url: 'https://example.org/', adapter });
    const unclean = items.filter(({ title, text }) => LEFTOVER.test(title) || LEFTOVER.test(text));
    const isRightKind = !ERROR_NAME.test(file) && EMPTY_NAME.test(file) === (items.length === 0);
    const notes = unclean.map((item) => `; markup left in ${item.externalId}`).join('');
    return [isRightKind && unclean.length === 0, describe(items) + notes];
  } catch (error) {
    const { fault, message } = error as Error & { fault?: string };
    return [ERROR_NAME.test(file) && fault !== undefined && fault !== 'UNREADABLE', message];
  }
}

/** Reads the recorded replies in `services/samples/ADAPTER/`, beside the data folder. */
export async function evaluateScholarly(dataDir: string): Promise<void> {
  const folder = join(dataDir, '..', 'services', 'samples');
  const verdicts: boolean[] = [];
  for (const adapter of ADAPTERS) {
    for (const file of readdirSync(join(folder, adapter))) {
      const [isRight, outcome] = await check(folder, adapter, file);
      verdicts.push(isRight);
      console.log(`${isRight ? 'ok   ' : 'WRONG'} ${adapter}/${file}: ${outcome}`);
    }
  }
  console.log(`scholarly: ${verdicts.filter(Boolean).length} of ${verdicts.length} replies read as expected`);
  if (verdicts.includes(false)) process.exitCode = 1;
}
