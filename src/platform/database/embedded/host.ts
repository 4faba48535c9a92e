// The entry point of the process that owns a database folder. It runs while anybody holds a lease.
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { messageOf } from '../../refusal.js';
import { Bridge } from './bridge.js';
import { hearCancelRequests } from './cancel-requests.js';
import { tryLockFolder } from './folder-lock.js';
import type { HostReport } from './lease.js';
import { scheduleMaintenance } from './maintenance.js';
import { listenOnSocket, requestLease, returnLease } from './sockets.js';

const MAX_LOCK_RETRY_MS = 100;

// The starter says when it has its own lease, or else dies.
const starterDone = process.connected
  ? Promise.race([once(process, 'message'), once(process, 'disconnect')])
  : Promise.resolve();

function report(message: HostReport): void {
  // The callback takes the error that arises if the starter has died.
  process.send?.(message, () => undefined);
}

/** Waits out a host that is starting or closing, then serves the folder unless another host does. */
async function contendForFolder(folder: string): Promise<void> {
  while (process.connected) {
    const unlock = await tryLockFolder();
    if (unlock) return serve().finally(unlock);

    // This lease keeps the other host running until the starter has its own.
    const lease = await requestLease(folder);
    if (lease) {
      report({});
      await starterDone;
      return returnLease(lease);
    }
    // At random, or contenders that withdrew together would meet again.
    await sleep(Math.random() * MAX_LOCK_RETRY_MS);
  }
}

async function serve(): Promise<void> {
  // Optimise only code that is really hot: start-up takes less CPU, and queries run as fast.
  setFlagsFromString('--wasm-lazy-validation --wasm-tiering-budget=50000000');
  // Loaded late, because a host that loses the folder to another has no use for PGlite.
  const { openEngine } = await import('./engine.js');
  const engine = await openEngine();
  const bridge = new Bridge(engine);
  const stopHearing = await hearCancelRequests((connectionId) => bridge.cancel(connectionId));
  const sqlServer = createServer((socket) => bridge.accept(socket));
  const leaseServer = createServer({ allowHalfOpen: true });
  await listenOnSocket(sqlServer, 'sql');
  await listenOnSocket(leaseServer, 'lease');
  const maintenance = scheduleMaintenance(bridge, engine);

  const holders = new Set<Socket | 'starter'>(['starter']);
  await new Promise<void>((lastHolderLeft) => {
    const leave = (holder: Socket | 'starter'): void => {
      if (!holders.delete(holder)) return;
      // The last socket stays open until this process exits, which is what its holder waits for.
      if (holders.size === 0) lastHolderLeft();
      else if (holder !== 'starter') holder.destroy();
    };
    leaseServer.on('connection', (socket) => {
      holders.add(socket);
      socket.on('end', () => leave(socket)).on('error', () => leave(socket));
      socket.resume().write('ready');
    });
    void starterDone.then(() => {
      leave('starter');
      if (process.connected) process.disconnect();
    });
    report({});
  });

  leaseServer.close();
  sqlServer.close();
  clearInterval(maintenance);
  bridge.disconnectAll();
  await stopHearing();
  await engine.close();
}

async function runHost(folder: string): Promise<void> {
  // A service manager signals all of a service's processes at once, and the server needs its database to drain.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
  process.umask(0o077);
  process.chdir(folder);
  chmodSync('.', 0o700);
  await contendForFolder(folder);
}

try {
  await runHost(process.argv[2] ?? '');
} catch (error) {
  report({ error: messageOf(error) });
}
await starterDone;
process.exit();
