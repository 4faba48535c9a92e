import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function requireFile(path: string): string {
  if (!existsSync(path)) {
    throw new Error(`${path} is missing; docs/measurements.md describes the data folder.`);
  }
  return path;
}

export function readExpected<Row>(setDir: string): Row[] {
  const lines = readFileSync(requireFile(join(setDir, 'expected.jsonl')), 'utf8').split('\n');
  return lines.filter((line) => line.trim() !== '').map((line) => JSON.parse(line) as Row);
}

/** The scorers are in the `tools` folder beside the data. */
export function scorerPath(dataDir: string, scorer: string): string {
  return requireFile(join(dataDir, '..', 'tools', scorer));
}

/** Runs a scorer, and prints and returns its report. */
export function score(
  dataDir: string,
  scorer: string,
  leadingArguments: string[],
  results: object[],
): string {
  const script = scorerPath(dataDir, scorer);
  const scratch = mkdtempSync(join(tmpdir(), 'gleaner-eval-'));
  try {
    const resultsPath = join(scratch, 'results.jsonl');
    writeFileSync(resultsPath, results.map((result) => JSON.stringify(result)).join('\n'));
    const report = execFileSync(process.execPath, [script, ...leadingArguments, resultsPath], {
      encoding: 'utf8',
    });
    process.stdout.write(report);
    return report;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
