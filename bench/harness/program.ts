import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpuSeconds } from './cpu.js';
import { postmasterPid } from './postgres.js';

export interface Program {
  /** One call at a time. */
  call<Output>(name: string, input?: unknown): Promise<Output>;
  /** Of the program and PostgreSQL together. */
  cpuSeconds(): number;
  stop(): Promise<void>;
}

/** Runs a Node program that ends with `answerCalls`, in a process of its own so that only its work is timed. */
export async function startProgram(path: string, env: NodeJS.ProcessEnv): Promise<Program> {
  const child = fork(path, { env, execArgv: [] });
  const ended = once(child, 'exit');
  const pids = [child.pid ?? 0, await postmasterPid()];

  async function nextAnswer<Output>(): Promise<Output> {
    const failure = ended.then(() => Promise.reject(new Error(`${path} ended.`)));
    const [{ output }] = await Promise.race([once(child, 'message'), failure]);
    return output as Output;
  }

  await nextAnswer();
  return {
    call(name, input) {
      child.send({ name, input });
      return nextAnswer();
    },
    cpuSeconds: () => cpuSeconds(pids),
    async stop() {
      child.disconnect();
      await ended;
    },
  };
}
