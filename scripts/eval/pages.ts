import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { readDocument } from '../../src/index.js';
import { decodeText } from '../../src/sources/formats/decode-text.js';
import { readExpected, score } from './scoring.js';

interface SavedPage {
  file: string;
  url: string;
  bytes: Uint8Array;
}

type Reader = (page: SavedPage) => Promise<string | undefined>;

const WARM_UP_PAGES = 20;

const READERS: Record<string, Reader> = {
  Gleaner: async ({ bytes, url }) => (await readDocument(bytes, { url })).items[0]?.text,
  // Readability takes no bytes, so it borrows Gleaner's decoding.
  Readability: async (page) =>
    new Readability(parseHTML(decodeText(page)).document).parse()?.textContent ?? undefined,
};

async function readAll(read: Reader, pages: SavedPage[]): Promise<object[]> {
  const results: object[] = [];
  for (const page of pages) {
    const reading = read(page).then((text) => ({ items: [{ text }] }));
    results.push({ file: page.file, ...(await reading.catch((error: Error) => ({ error: error.message }))) });
  }
  return results;
}

async function compare(dataDir: string, set: string, scorer: string): Promise<void> {
  const setDir = join(dataDir, set);
  const pages = readExpected<{ file: string; url: string }>(setDir).map(({ file, url }) => ({
    file,
    url,
    bytes: gunzipSync(readFileSync(join(setDir, file))),
  }));
  const rows: Record<string, { F1: number; 'CPU ms per page': number }> = {};
  for (const [name, read] of Object.entries(READERS)) {
    await readAll(read, pages.slice(0, WARM_UP_PAGES));
    const before = process.cpuUsage();
    const results = await readAll(read, pages);
    const { user, system } = process.cpuUsage(before);
    console.log(`${set}: ${name}`);
    const report = score(dataDir, scorer, [setDir], results);
    rows[name] = {
      F1: Number(report.trim().split('\n').at(-1)),
      'CPU ms per page': Number(((user + system) / 1000 / pages.length).toFixed(1)),
    };
  }
  console.log(set);
  console.table(rows);
}

export function evaluatePages(dataDir: string): Promise<void> {
  return compare(dataDir, 'pages', 'score-pages.mjs');
}

export function evaluateSnippets(dataDir: string): Promise<void> {
  return compare(dataDir, 'pages-snippets', 'score-snippets.mjs');
}
