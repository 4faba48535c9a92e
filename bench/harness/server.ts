import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Pool } from 'undici';
import { cpuSeconds } from './cpu.js';
import { postmasterPid } from './postgres.js';

export interface GraphqlServer {
  origin: string;
  pid: number;
  /** The answer's data. Throws if there are errors. */
  ask<Data>(query: string, variables?: object, token?: string): Promise<Data>;
  /** Of the server and its database together. */
  cpuSeconds(): number;
  /** The CPU time that the program and its children took until it listened. */
  startUpSeconds: number;
  stop(): Promise<void>;
}

/** Runs a Node program that prints "listening at ORIGIN/graphql" to standard error. */
export async function startServer(command: string[], env: NodeJS.ProcessEnv): Promise<GraphqlServer> {
  const server = spawn(process.execPath, command, { stdio: ['ignore', 'inherit', 'pipe'], env });
  process.once('exit', () => server.kill());
  const ended = once(server, 'exit');
  const origin = await new Promise<string>((resolve, reject) => {
    createInterface(server.stderr).on('line', (line) => {
      const address = /listening at (\S+)\/graphql/.exec(line)?.[1];
      if (address) resolve(address);
      else console.error(line);
    });
    server.once('exit', () => reject(new Error(`${command.join(' ')} ended.`)));
  });
  const connections = new Pool(origin);
  const pids = [server.pid ?? 0, ...(env.DATABASE_URL ? [await postmasterPid()] : [])];

  return {
    origin,
    pid: server.pid ?? 0,
    async ask<Data>(query: string, variables?: object, token?: string) {
      const { body } = await connections.request({
        path: '/graphql',
        method: 'POST',
        headers: { 'content-type': 'application/json', authorization: token && `Bearer ${token}` },
        body: JSON.stringify({ query, variables }),
      });
      const { data, errors } = (await body.json()) as { data: Data; errors?: unknown };
      if (errors) throw new Error(JSON.stringify(errors));
      return data;
    },
    cpuSeconds: () => cpuSeconds(pids),
    startUpSeconds: cpuSeconds([server.pid ?? 0]),
    async stop() {
      await connections.close();
      server.kill();
      await ended;
    },
  };
}
