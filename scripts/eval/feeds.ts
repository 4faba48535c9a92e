import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDocument } from '../../src/index.js';
import { readExpected, score } from './scoring.js';

export async function evaluateFeeds(dataDir: string): Promise<void> {
  for (const set of ['real', 'spec', 'derived']) {
    const setDir = join(dataDir, 'feeds', set);
    const results: object[] = [];
    for (const { file, url } of readExpected<{ file: string; url: string }>(setDir)) {
      const reading = readDocument(readFileSync(join(setDir, file)), { url });
      results.push({ file, ...(await reading.catch((error: Error) => ({ error: error.message }))) });
    }
    console.log(`feeds/${set}`);
    score(dataDir, 'score-feeds.mjs', [setDir], results);
  }
}
