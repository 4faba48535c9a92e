// Scores the analysis as a user gets it: `gleaner import` into an empty database, then `gleaner export`.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { requireFile, scorerPath } from './scoring.js';
import type { TextSet } from './text-sets.js';

const GLEANER = fileURLToPath(new URL('../../bin/gleaner.js', import.meta.url));
/** All that Gleaner gets to see of a row that it is scored on. */
const QUESTION_FIELDS = ['externalId', 'title', 'text', 'language', 'publishedAt'];

export function evaluateTextSet(dataDir: string, task: string, set: TextSet): void {
  const path = join(dataDir, 'text', task, set.name);
  const training = `${path}.train.jsonl.gz`;
  const hasTraining = existsSync(training);
  const answers = requireFile(hasTraining ? `${path}.test.jsonl.gz` : `${path}.jsonl.gz`);
  const scorer = scorerPath(dataDir, 'score-text.mjs');
  const scratch = mkdtempSync(join(tmpdir(), 'gleaner-eval-'));
  try {
    const env = { ...process.env, DATABASE_URL: undefined, GLEANER_DATA_DIR: join(scratch, 'data') };
    const run = (...command: string[]): string =>
      execFileSync(process.execPath, command, { env, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
    const questions = join(scratch, 'questions.jsonl');
    const results = join(scratch, 'results.jsonl');
    writeFileSync(questions, withoutAnswers(answers));
    if (hasTraining) run(GLEANER, 'import', training);
    run(GLEANER, 'import', questions);
    writeFileSync(results, run(GLEANER, 'export'));
    console.log(describe(`${task}/${set.name}`, set, run(scorer, task, answers, results)));
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

function withoutAnswers(path: string): string {
  const lines = gunzipSync(readFileSync(path)).toString().trim().split('\n');
  return lines.map((line) => JSON.stringify(JSON.parse(line), QUESTION_FIELDS)).join('\n');
}

/** The scorer prints the rows, the missing rows and each metric by name, then its main figure alone. */
function describe(name: string, { baseline, target }: TextSet, report: string): string {
  const lines = report.trim().split('\n');
  const figure = Number(lines.pop());
  const shown = (value: number | undefined): string => value?.toFixed(3) ?? '    -';
  const verdict = figure < (target ?? 0) ? 'missed' : '';
  const comparison = `baseline ${shown(baseline)}  target ${shown(target)}  ${verdict.padEnd(6)}`;
  return `${name.padEnd(34)}${shown(figure)}  ${comparison}  (${lines.join(', ')})`;
}
