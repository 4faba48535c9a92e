import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { QUESTION, WORD } from './samples.js';
import type { Timings } from './timings.js';

const GLEANER = resolve('bin/gleaner.js');

const FILES = {
  'items.jsonl': JSON.stringify({ title: 'The harbour reopens', url: 'https://example.org/harbour' }),
};

/** Each command's arguments, by its label. Those that work through the store are given a bounded part of it. */
function commandLines(feedUrl: string): Record<string, string[]> {
  const today = new Date().toISOString().slice(0, 10);
  return {
    '--help': ['--help'],
    search: ['search', WORD],
    ask: ['ask', QUESTION],
    digest: ['digest'],
    'periodical of a day': ['periodical', '--out', 'issue.epub'],
    'export of a source': ['export', '--source', '1'],
    ontology: ['ontology', 'export'],
    doctor: ['doctor'],
    'reset-password': ['reset-password', 'user30@example.org'],
    inspect: ['inspect', feedUrl],
    'add, 50 items': ['add', feedUrl],
    'fetch, one unchanged feed': ['fetch'],
    'import, one item': ['import', 'items.jsonl'],
    'reindex of a day': ['reindex', '--from', today],
    'reanalyse of a day': ['reanalyse', '--from', today],
  };
}

export function commandNames(): string[] {
  const help = execFileSync(process.execPath, [GLEANER, '--help'], { encoding: 'utf8' });
  return [...help.matchAll(/^ {2}([a-z][\w-]*)/gm)].map((match) => match[1] ?? '');
}

export async function timeCommands(timings: Timings, env: NodeJS.ProcessEnv, feedUrl: string): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), 'gleaner-bench-'));
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
  for (const [label, args] of Object.entries(commandLines(feedUrl))) {
    if (!timings.wants('command', label)) continue;
    await timings.time('command', label, async () => {
      const command = spawn(process.execPath, [GLEANER, ...args], {
        cwd,
        env,
        stdio: ['ignore', 'ignore', 'pipe'],
      });
      const complaint = command.stderr.toArray();
      const [status] = await once(command, 'exit');
      if (status !== 0) throw new Error((await complaint).join(''));
    });
  }
  rmSync(cwd, { recursive: true });
}
