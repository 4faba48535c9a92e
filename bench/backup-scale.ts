// Times `gleaner backup` and `restore` at two sizes. Needs GNU time.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { feedXml } from './harness/corpus.js';
import { createDatabase, runSql } from './harness/postgres.js';

const ARTICLES_PER_FEED = 500;
const IMAGES_PER_FEED = 100;
const folder = mkdtempSync(join(tmpdir(), 'gleaner-bench-'));

/** Returns the command's wall time and peak memory. An empty URL means the embedded database. */
function gleaner(databaseUrl: string, ...args: string[]): string {
  const report = join(folder, 'time');
  execFileSync('time', ['-o', report, '-f', '%e %M', process.execPath, 'bin/gleaner.js', ...args], {
    env: { ...process.env, DATABASE_URL: databaseUrl, GLEANER_DATA_DIR: folder },
    stdio: 'pipe',
  });
  const [seconds, kilobytes] = readFileSync(report, 'utf8').split(' ').map(Number) as [number, number];
  return `${seconds.toFixed(1)} s, ${Math.round(kilobytes / 1024)} MB`;
}

async function addFeed(databaseUrl: string, feed: number): Promise<string> {
  for (let image = 0; image < IMAGES_PER_FEED; image++) {
    await runSql(databaseUrl, "insert into media values ($1, 'image/png', now(), $2)", [
      `${feed} ${image}`,
      randomBytes(100_000),
    ]);
  }
  const path = join(folder, `${feed}.xml`);
  writeFileSync(path, feedXml(feed, ARTICLES_PER_FEED, 300));
  return path;
}

try {
  const [source, target] = [await createDatabase('backup_source'), await createDatabase('backup_target')];
  const file = join(folder, 'news.backup');
  for (const url of [source, target, '']) gleaner(url, 'export');
  let feeds = 0;
  for (const wanted of [2, 20]) {
    const paths: string[] = [];
    while (feeds < wanted) paths.push(await addFeed(source, feeds++));
    gleaner(source, 'import', ...paths);
    console.log({
      articles: feeds * ARTICLES_PER_FEED,
      'PostgreSQL backup': gleaner(source, 'backup', file),
      fileMb: Math.round(statSync(file).size / 2 ** 20),
      'PostgreSQL restore': gleaner(target, 'restore', '--force', file),
      'embedded restore': gleaner('', 'restore', '--force', file),
      'embedded backup': gleaner('', 'backup', file),
    });
  }
} finally {
  rmSync(folder, { recursive: true });
}
