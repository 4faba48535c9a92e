import { fork, type ChildProcess } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { messageOf } from '../../refusal.js';
import { requestLease, returnLease } from './sockets.js';

const WARN_AFTER_MS = 30_000;

/** What a new host tells its starter: no error means that the folder is being served. */
export interface HostReport {
  error?: string;
}

/** An open connection that keeps the host running. The system closes it if this process dies. */
export class Lease {
  private socket?: Socket;
  private renewal?: Promise<void>;
  private released?: Promise<void>;

  constructor(readonly folder: string) {}

  /** Returns once a host is serving the folder. It asks anew: the last host may just have died. */
  async renew(): Promise<void> {
    if (this.released) throw new Error('The embedded database has been closed.');
    await (this.renewal ??= this.replaceSocket().finally(() => (this.renewal = undefined)));
  }

  release(): Promise<void> {
    return (this.released ??= Promise.allSettled([this.renewal]).then(() => returnLease(this.socket)));
  }

  private async replaceSocket(): Promise<void> {
    const warning = setTimeout(() => {
      process.emitWarning(
        `Still waiting for the embedded database in ${this.folder}: it is busy or stopped.`,
      );
    }, WARN_AFTER_MS);
    try {
      const previous = this.socket;
      this.socket = (await joinOrStartHost(this.folder)).unref();
      await returnLease(previous);
    } catch (cause) {
      const reason = messageOf(cause);
      throw new Error(`Cannot open the embedded database in ${this.folder}: ${reason}`, { cause });
    } finally {
      clearTimeout(warning);
    }
  }
}

async function joinOrStartHost(folder: string): Promise<Socket> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const running = await requestLease(folder);
  if (running) return running;

  const host = startHost(folder);
  try {
    await waitUntilServed(host);
    const started = await requestLease(folder);
    if (!started) throw new Error('its process stopped right after starting.');
    return started;
  } finally {
    // Up to here the channel has stood in for the lease. The host hangs up once it no longer counts it.
    if (host.connected) {
      await new Promise((resolve) => host.once('disconnect', resolve).send('done', () => undefined));
    }
    host.unref();
  }
}

function startHost(folder: string): ChildProcess {
  const entry = createRequire(import.meta.url).resolve('#compiled/platform/database/embedded/host.js');
  return fork(entry, [folder], {
    // In its own process group, the host misses the Ctrl-C on which the server starts to drain.
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    // PostgreSQL recurses on V8's stack. The size is in kB, within the usual system limit of 8 MB.
    execArgv: ['--stack-size=7000', '--expose-gc'],
    // The starter's loaders and debugger are not meant for the host.
    env: { ...process.env, NODE_OPTIONS: '' },
  });
}

function waitUntilServed(host: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    host.once('message', ({ error }: HostReport) => (error ? reject(new Error(error)) : resolve()));
    host.once('error', reject);
    host.once('close', (code, signal) => {
      reject(new Error(`its process ended while starting (${signal ?? `status ${code}`}).`));
    });
  });
}
