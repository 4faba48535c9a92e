// A new process takes over a second to load Gleaner, so on the embedded database most commands run in a process that
// an earlier one has finished with. In `npm run test:system`, every command starts from bin/gleaner.js.
import { fork, spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../src/platform/package-path.js';

type Environment = Record<string, string>;

const idleProcesses = new Set<ChildProcess>();

/** Node reads its own variables only at its start, and a plug-in cannot be unloaded. */
function needsOwnProcess(args: string[], environment: Environment, cwd?: string) {
  const loadsPlugin = args[0] === 'check-adapter' || 'GLEANER_PLUGINS' in environment;
  const setsUpNode = Object.keys(environment).some((name) => /^(NODE_|LANG|LC_|TZ)/.test(name));
  return Boolean(process.env.SYSTEM_TESTS || cwd || loadsPlugin || setsUpNode);
}

/** Collects what the command prints, until its process ends or marks the end of both streams with `runId`. */
function follow(child: ChildProcess, runId?: string) {
  const output = { stdout: '', stderr: '' };
  let isRunning = true;
  const ended = new Promise<{ status: number | null } & typeof output>((resolve) => {
    function end(status: number | null) {
      isRunning = false;
      for (const stream of [child.stdout, child.stderr]) stream.removeAllListeners('data');
      child.off('close', end);
      resolve({ status, ...output });
    }
    function add(stream: keyof typeof output, text: string) {
      output[stream] += text;
      const status =
        runId && output.stderr.includes(runId) && RegExp(`${runId}(\\d+)\n`).exec(output.stdout)?.[1];
      if (!status) return;
      for (const name of ['stdout', 'stderr']) output[name] = output[name].split(runId)[0];
      end(Number(status));
      idleProcesses.add(child);
    }
    child.stdout.setEncoding('utf8').on('data', (text) => add('stdout', text));
    child.stderr.setEncoding('utf8').on('data', (text) => add('stderr', text));
    child.on('close', end);
  });
  return { child, output, ended, isRunning: () => isRunning };
}

function startInOwnProcess(args: string[], environment: Environment, cwd?: string) {
  const env = { PATH: process.env.PATH, ...environment };
  return follow(spawn(process.execPath, [packagePath('bin/gleaner.js'), ...args], { cwd, env }));
}

function takeProcess() {
  for (const child of idleProcesses) {
    idleProcesses.delete(child);
    if (child.connected) return child;
  }
  return fork(packagePath('test/support/command-process.js'), { silent: true, execArgv: [], env: {} });
}

function start(args: string[], environment: Environment, cwd?: string) {
  if (needsOwnProcess(args, environment, cwd)) return startInOwnProcess(args, environment, cwd);
  const child = takeProcess();
  const runId = randomUUID();
  child.send({ args, environment: { PATH: process.env.PATH, ...environment }, runId });
  return follow(child, runId);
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
  const { child, output, ended, isRunning } = start(args, environment, cwd);
  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (isRunning()) child.kill(signal);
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
  const { child, ended } = startInOwnProcess(args, environment);
  child.stdin.end(input);
  return ended;
}
