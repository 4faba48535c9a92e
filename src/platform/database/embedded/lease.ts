import { fork, type ChildProcess } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { requestLease } from './sockets.js';

/** What a new host tells its starter: no error means that the folder is being served. */
export interface HostReport {
  error?: string;
}

/** An open connection that keeps the host running. The system closes it if this process dies. */
export class Lease {
  private socket?: Promise<Socket>;
  private released?: Promise<void>;

  constructor(readonly folder: string) {}

  /** Returns once a host is serving the folder. */
  async hold(): Promise<void> {
    if (this.released) throw new Error('The embedded database has been closed.');
    await (this.socket ??= this.acquire());
  }

  release(): Promise<void> {
    return (this.released ??= this.hangUp());
  }

  private async acquire(): Promise<Socket> {
    try {
      const socket = await joinOrStartHost(this.folder);
      // 'end' comes a turn of the event loop before 'close', in time for a query that is retried at once.
      const forget = (): void => {
        socket.off('end', forget).off('error', forget);
        this.socket = undefined;
      };
      return socket.on('end', forget).on('error', forget).unref();
    } catch (cause) {
      this.socket = undefined;
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new Error(`Cannot open the embedded database in ${this.folder}: ${reason}`, { cause });
    }
  }

  private async hangUp(): Promise<void> {
    const socket = await this.socket?.catch(() => undefined);
    if (!socket || socket.destroyed) return;
    await new Promise((resolve) => socket.ref().once('close', resolve).end());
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
    // Up to here the channel has stood in for the lease.
    if (host.connected) host.disconnect();
    host.unref();
  }
}

function startHost(folder: string): ChildProcess {
  const entry = createRequire(import.meta.url).resolve('#compiled/platform/database/embedded/host.js');
  return fork(entry, [folder], {
    // In its own process group, the host misses the Ctrl-C on which the server starts to drain.
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    // The starter's loaders and debugger are not meant for the host.
    execArgv: [],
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
