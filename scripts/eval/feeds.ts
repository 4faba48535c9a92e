import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDocument } from '../../src/index.js';
import { readExpected, score } from './scoring.js';

async function evaluateSets(dataDir: string, sets: string[]): Promise<void> {
  for (const set of sets) {
    const setDir = join(dataDir, set);
    const results: object[] = [];
    for (const { file, url = 'https://example.org/' } of readExpected<{ file: string; url?: string }>(
      setDir,
    )) {
      const reading = readDocument(readFileSync(join(setDir, file)), { url });
      results.push({ file, ...(await reading.catch((error: Error) => ({ error: error.message }))) });
    }
    console.log(set);
    score(dataDir, 'score-feeds.mjs', [setDir], results);
  }
}

export function evaluateFeeds(dataDir: string): Promise<void> {
  return evaluateSets(dataDir, ['feeds/real', 'feeds/spec', 'feeds/derived']);
}

export function evaluateOpml(dataDir: string): Promise<void> {
  return evaluateSets(dataDir, ['opml']);
}
