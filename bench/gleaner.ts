import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import pg from 'pg';
import { Pool } from 'undici';
import { cpuSeconds } from './cpu.js';

const ADMIN = { email: 'admin@example.org', password: 'benchmark only' };

export interface Gleaner {
  asVisitor<Data>(query: string, variables?: object): Promise<Data>;
  asAdmin<Data>(query: string, variables?: object): Promise<Data>;
  /** Of the server and its database together. */
  cpuSeconds(): number;
  stop(): Promise<void>;
}

/** Starts `gleaner serve` on the throwaway PostgreSQL if there is one, else on a new embedded database. */
export async function startGleaner(databaseUrl: string | undefined): Promise<Gleaner> {
  const dataDir = mkdtempSync(join(tmpdir(), 'gleaner-bench-'));
  const server = spawn(process.execPath, ['bin/gleaner.js', 'serve'], {
    stdio: ['ignore', 'inherit', 'pipe'],
    env: {
      DATABASE_URL: databaseUrl,
      PORT: '0',
      GLEANER_DATA_DIR: dataDir,
      GLEANER_ALLOW_HOSTS: '127.0.0.1',
      GLEANER_ADMIN_EMAIL: ADMIN.email,
      GLEANER_ADMIN_PASSWORD: ADMIN.password,
      GLEANER_LOG_LEVEL: 'warn',
    },
  });
  const origin = await new Promise<string>((resolve, reject) => {
    createInterface(server.stderr).on('line', (line) => {
      const address = /listening at (\S+)\/graphql/.exec(line)?.[1];
      if (address) resolve(address);
      else console.error(line);
    });
    server.once('exit', () => reject(new Error('The server ended.')));
  });
  const connections = new Pool(origin, { connections: 10 });
  const pids = [server.pid ?? 0, ...(databaseUrl ? [await postmasterPid(databaseUrl)] : [])];

  async function ask<Data>(headers: object, query: string, variables?: object): Promise<Data> {
    const { body } = await connections.request({
      path: '/graphql',
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ query, variables }),
    });
    const { data, errors } = (await body.json()) as { data: Data; errors?: unknown };
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  const { login } = await ask<{ login: { token: string } }>(
    {},
    'mutation ($email: String!, $password: String!) { login(email: $email, password: $password) { token } }',
    ADMIN,
  );
  return {
    asVisitor: (query, variables) => ask({}, query, variables),
    asAdmin: (query, variables) => ask({ authorization: `Bearer ${login.token}` }, query, variables),
    cpuSeconds: () => cpuSeconds(pids),
    async stop() {
      await connections.close();
      server.kill();
      await once(server, 'exit');
      rmSync(dataDir, { recursive: true });
    },
  };
}

export async function postmasterPid(databaseUrl: string): Promise<number> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const { rows } = await client.query<{ data_directory: string }>('show data_directory');
  await client.end();
  return parseInt(readFileSync(join(rows[0]?.data_directory ?? '', 'postmaster.pid'), 'utf8'));
}
