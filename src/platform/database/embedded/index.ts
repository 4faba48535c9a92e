// PGlite is one PostgreSQL session in one process. A child process, the host, runs it behind a
// socket, so that any number of `pg` connections from any number of processes can share it.
import { connect, Socket } from 'node:net';
import { resolve } from 'node:path';
import type { PoolConfig } from 'pg';
import type { CancelRoute } from '../client.js';
import { Lease } from './lease.js';
import { connectSocket } from './sockets.js';

export interface EmbeddedDatabase {
  poolConfig: PoolConfig & CancelRoute;
  /** End the pools first. The last user's call returns once the folder is released. */
  close(): Promise<void>;
}

/** Joins the host of the data folder, starting it and creating the database if need be. */
export async function openEmbeddedDatabase(dataDir: string): Promise<EmbeddedDatabase> {
  const lease = new Lease(resolve(dataDir, 'database'));
  await lease.renew();
  return {
    poolConfig: {
      // Spelled out so that PGHOST, PGSSLMODE and the like have no say.
      host: 'embedded',
      port: 5432,
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      stream: () => new HostSocket(lease),
      connectToCancel: () => connectSocket(lease.folder, 'cancel', (path) => connect(path)),
    },
    close: () => lease.release(),
  };
}

/** Ignores the address that `pg` gives it, and replaces a dead host before it connects. */
class HostSocket extends Socket {
  constructor(private readonly lease: Lease) {
    super();
  }

  override connect(): this {
    this.connectToHost().catch((error: Error) => this.destroy(error));
    return this;
  }

  private async connectToHost(): Promise<void> {
    await this.lease.renew();
    if (!this.destroyed) connectSocket(this.lease.folder, 'sql', (path) => super.connect(path));
  }
}
