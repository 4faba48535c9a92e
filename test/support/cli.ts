import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../src/platform/package-path.js';

function start(args: string[], environment: Record<string, string>, cwd?: string) {
  const child = spawn(process.execPath, [packagePath('bin/gleaner.js'), ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...environment },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = once(child, 'close').then(([status]) => ({ status: status as number | null, ...output }));
  return { child, output, ended };
}

/** Runs the `gleaner` command to its end. */
export function gleaner(args: string[], environment: Record<string, string> = {}, cwd?: string) {
  return start(args, environment, cwd).ended;
}

/** Starts a command that runs until `stop` or the end of the test, and waits for its `readyLine`. */
async function startService(
  args: string[],
  environment: Record<string, string>,
  readyLine: RegExp,
  cwd?: string,
) {
  const { child, output, ended } = start(args, environment, cwd);
  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    return ended;
  }
  onTestFinished(async () => void (await stop()));
  const ready = await new Promise<RegExpExecArray>((resolve, reject) => {
    child.stderr.on('data', () => {
      const match = readyLine.exec(output.stderr);
      if (match) resolve(match);
    });
    void ended.then(({ stderr }) => reject(new Error(`gleaner ${args[0]} ended: ${stderr}`)));
  });
  return { ready, output, stop };
}

/** Runs `gleaner serve` on a free port. */
export async function gleanerServe(
  environment: Record<string, string>,
  options: string[] = [],
  cwd?: string,
) {
  const listening = /listening at (\S+)\/graphql/;
  const { ready, ...server } = await startService(
    ['serve', ...options],
    { ...environment, PORT: '0' },
    listening,
    cwd,
  );
  return { origin: ready[1], ...server };
}

export function gleanerWorker(environment: Record<string, string>) {
  return startService(['worker'], environment, /is running jobs/);
}

/** Runs the `gleaner` command with `input` on standard input. */
export function gleanerReading(input: string, args: string[], environment: Record<string, string>) {
  const { child, ended } = start(args, environment);
  child.stdin.end(input);
  return ended;
}
