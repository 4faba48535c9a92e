import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Options } from '../harness/compare.js';
import { yearOfArticles } from '../store/index.js';
import { embeddedShelf, postgresShelf } from '../store/shelves.js';
import { findMissed, LEFT_OUT } from './left-out.js';
import { timeStore } from './time-store.js';
import { printTimings } from './timings.js';

const SIZES = [20_000, 200_000];

export async function timeBreadth(options: Options): Promise<void> {
  const folder = options.keep ? resolve(options.keep) : mkdtempSync(join(tmpdir(), 'gleaner-bench-'));
  mkdirSync(folder, { recursive: true });
  const byStore = new Map<string, Map<string, number>>();
  try {
    for (const shelf of [postgresShelf(folder), embeddedShelf(folder)]) {
      for (const articles of SIZES.map((size) => size * options.scale)) {
        const title = `${shelf.kind} ${articles}`;
        if (!new RegExp(options.stores).test(title)) continue;
        console.error(`${title}…`);
        byStore.set(title, await timeStore(shelf, await yearOfArticles(shelf, articles), options));
      }
    }
  } finally {
    if (!options.keep) rmSync(folder, { recursive: true });
  }
  printTimings(byStore);
  if (options.only) return;
  for (const [name, reason] of Object.entries(LEFT_OUT)) console.log(`Left out: ${name}, as ${reason}.`);
  for (const [title, medians] of byStore) {
    const missed = findMissed([...medians.keys()]);
    if (missed.length === 0) continue;
    console.error(`Not timed on ${title}: ${missed.join(', ')}.`);
    process.exitCode = 1;
  }
}
