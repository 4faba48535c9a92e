import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type pg from 'pg';
import type { Options } from '../harness/compare.js';
import { cpuSeconds } from '../harness/cpu.js';
import { SETTINGS } from '../harness/gleaner.js';
import { postmasterPid } from '../harness/postgres.js';
import { yearOfArticles } from '../store/index.js';
import { embeddedShelf, postgresShelf, type Shelf } from '../store/shelves.js';

const SIZES = [4000, 20_000];
const ARTICLES_PER_IMAGE = 20;
const IMAGE_BYTES = 100_000;
// Not `resourceUsage`: its peak includes that of the process which started the command.
const REPORT_MEMORY = `data:text/javascript,import { readFileSync } from 'node:fs';
  process.on('exit', () => console.error(readFileSync('/proc/self/status', 'utf8')))`;

interface Cost {
  'CPU seconds': number;
  'peak MB': number;
}

/** The CPU time is that of the command and its database; the memory is the command's. */
async function timeCommand(shelf: Shelf, store: string, args: string[]): Promise<Cost> {
  const pids = [process.pid, await postmasterPid()];
  // While this process is connected, the embedded database runs as its child.
  return shelf.connect(store, async () => {
    const before = cpuSeconds(pids);
    const { stderr } = await promisify(execFile)(
      process.execPath,
      ['--import', REPORT_MEMORY, 'bin/gleaner.js', ...args],
      { env: { ...SETTINGS, ...shelf.settings(store) } },
    );
    return {
      'CPU seconds': Number((cpuSeconds(pids) - before).toFixed(1)),
      'peak MB': Math.round(Number(/VmHWM:\s*(\d+)/.exec(stderr)?.[1]) / 1024),
    };
  });
}

async function addImages(db: pg.Client, count: number): Promise<void> {
  for (let image = 0; image < count; image++) {
    await db.query(`insert into media values ($1, 'image/png', now(), $2)`, [
      image,
      randomBytes(IMAGE_BYTES),
    ]);
  }
}

async function countArticles(db: pg.Client): Promise<number> {
  return (await db.query('select count(*)::int from articles')).rows[0].count;
}

/** Backs up a store from PostgreSQL, then restores it into each kind of database and backs that up. */
export async function timeBackups({ scale }: Options): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-bench-'));
  const file = join(folder, 'news.backup');
  const postgres = postgresShelf(folder);
  try {
    for (const size of SIZES) {
      await postgres.create('backed_up', await yearOfArticles(postgres, size * scale));
      const articles = await postgres.connect('backed_up', countArticles);
      await postgres.connect('backed_up', async (db) => {
        await db.query('drop table built_steps');
        await addImages(db, articles / ARTICLES_PER_IMAGE);
      });
      await timeCommand(postgres, 'backed_up', ['backup', file]);

      const costs: Record<string, Cost> = {};
      for (const shelf of [postgres, embeddedShelf(folder)]) {
        await shelf.create('restored');
        costs[`${shelf.kind} restore`] = await timeCommand(shelf, 'restored', ['restore', file]);
        const restored = await shelf.connect('restored', countArticles);
        if (restored !== articles) throw new Error(`${restored} of ${articles} articles were restored.`);
        costs[`${shelf.kind} backup`] = await timeCommand(shelf, 'restored', ['backup', `${file}.again`]);
      }
      console.log(`\nA backup of ${articles} articles, ${Math.round(statSync(file).size / 2 ** 20)} MB`);
      console.table(costs);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
