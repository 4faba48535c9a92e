import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { paragraphs, seededRandom, sentence } from '../harness/corpus.js';
import { SETTINGS } from '../harness/gleaner.js';

/** Generated articles with the numbers from `first` on. */
export interface Archive {
  first: number;
  count: number;
  words: number;
  /** Without it, they are spread over most of a year. */
  publishedAt?: Date;
}

function* rowsOf({ first, count, words, publishedAt }: Archive): Generator<string> {
  for (let number = first; number < first + count; number++) {
    // Feeds have the positive seeds.
    const random = seededRandom(-2 - number);
    const row = {
      title: sentence(random, 9),
      url: `https://archive.example.org/${number}`,
      publishedAt: publishedAt ?? new Date(Date.UTC(2026, 0, 1) + Math.floor(random() * 300 * 86_400_000)),
      html: paragraphs(random, words, '/topics'),
    };
    yield `${JSON.stringify(row)}\n`;
  }
}

/** Writes the archive to a file, and lends `use` the function that runs `gleaner import` on it. */
export async function withArchive<Result>(
  archive: Archive,
  database: { DATABASE_URL: string } | { GLEANER_DATA_DIR: string },
  use: (runImport: () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'gleaner-bench-'));
  const file = join(folder, 'archive.jsonl');
  try {
    await pipeline(rowsOf(archive), createWriteStream(file));
    return await use(async () => {
      console.error(`Importing ${archive.count} articles…`);
      const command = ['bin/gleaner.js', 'import', file, '--public'];
      const { stdout } = await promisify(execFile)(process.execPath, command, {
        env: { ...SETTINGS, ...database },
      });
      if (!stdout.includes(` ${archive.count} stored`)) throw new Error(stdout);
    });
  } finally {
    await rm(folder, { recursive: true });
  }
}
