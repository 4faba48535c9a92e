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

/** Runs `gleaner serve` on a free port until `stop` or the end of the test. */
export async function gleanerServe(environment: Record<string, string>) {
  const { child, output, ended } = start(['serve'], { ...environment, PORT: '0' });
  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    return ended;
  }
  onTestFinished(async () => void (await stop()));
  const origin = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', () => {
      const listening = /listening at (\S+)\/graphql/.exec(output.stderr);
      if (listening) resolve(listening[1]);
    });
    void ended.then(({ stderr }) => reject(new Error(`The server ended: ${stderr}`)));
  });
  return { origin, output, stop };
}
