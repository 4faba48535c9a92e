// Compares Gleaner with its peers. docs/measurements.md has the method and the figures.
import { Argument, InvalidArgumentError, program } from 'commander';
import { timeBackups } from './backup/index.js';
import { compareExtraction } from './extraction/index.js';
import { timeBreadth } from './breadth/index.js';
import type { Options, Part } from './harness/compare.js';
import { timeAnalysis } from './ingest/analysis.js';
import { timeCycle } from './ingest/cycle.js';
import { compareIngest } from './ingest/index.js';
import { timeReadsDuringImport } from './ingest/reads-during-import.js';
import { compareSingleItems } from './ingest/single-items.js';
import { compareReads } from './reads/index.js';
import { timeSharing } from './sharing/index.js';

const PARTS: Record<string, Part> = {
  reads: compareReads,
  ingest: compareIngest,
  extraction: compareExtraction,
  analysis: timeAnalysis,
  'reads-during-import': timeReadsDuringImport,
  sharing: timeSharing,
  cycle: timeCycle,
  'single-items': compareSingleItems,
  breadth: timeBreadth,
  backup: timeBackups,
};

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number above 0.');
}

program
  .name('npm run bench --')
  .addArgument(new Argument('[parts...]', 'all, unless named').choices(Object.keys(PARTS)))
  .option('--rounds <count>', 'how often the sides alternate', positive, 5)
  .option('--seconds <count>', "the length of one side's turn at reading", positive, 2)
  .option('--clients <count>', 'how many read at once', positive, 16)
  .option('--scale <share>', 'of the usual amount of data', positive, 1)
  .option('--words <count>', 'in each article that is gathered or imported', positive, 500)
  .option('--store <count>', 'how many articles are there before analysis is timed', positive, 2000)
  .option('--items <count>', 'in each feed of a scheduled cycle', positive, 1)
  .option('--only <pattern>', 'breadth, sharing: the operations to time, such as "query search"', '')
  .option('--stores <pattern>', 'breadth, sharing: the stores to time, such as "embedded 20000$"', '')
  .option('--keep <folder>', 'breadth, sharing: keep the embedded stores here, for the next run')
  .action(async (names: string[], options: Options) => {
    for (const [name, part] of Object.entries(PARTS)) {
      if (names.length === 0 || names.includes(name)) await part(options);
    }
  });
await program.parseAsync();
