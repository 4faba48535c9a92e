// Two hosts on one folder silently lose data. Node has no file locks, and lock-file libraries take a
// holder that is busy or stopped for dead. A listening socket lives exactly as long as its process.
//
// Each contender first publishes a socket of its own, its claim, and then looks for other live claims.
// Of any two, the later one sees the earlier and withdraws. Names are never reused, so a dead claim
// stays dead and anybody may delete it. Paths are relative to the host's working directory.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, renameSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { windowsPipe } from './sockets.js';

export type Unlock = () => void;

const CLAIM_SUFFIX = '.claim';

/** Null if somebody else holds the lock or is asking for it at the same moment. */
export async function tryLockFolder(): Promise<Unlock | null> {
  const server = createServer((probe) => probe.destroy());
  if (process.platform === 'win32') return tryLockByPipe(server);

  // A socket refuses connections between bind and listen, so it takes its public name afterwards.
  const id = randomUUID();
  const claim = id + CLAIM_SUFFIX;
  await once(server.listen(id), 'listening');
  renameSync(id, claim);
  const unlock = (): void => {
    rmSync(claim, { force: true });
    server.close();
  };

  for (const rival of readdirSync('.').filter((name) => name.endsWith(CLAIM_SUFFIX) && name !== claim)) {
    const probe = connect(rival);
    const failure = await once(probe, 'connect').then(() => undefined, errorCode);
    if (failure === 'ECONNREFUSED' || failure === 'ENOENT') {
      rmSync(rival, { force: true });
      continue;
    }
    unlock();
    // Waits until the rival responds. Polling would fill its backlog, which macOS reports as a refusal.
    if (!probe.destroyed) await once(probe.resume(), 'close').catch(() => undefined);
    return null;
  }
  return unlock;
}

/** On Windows a pipe's name is exclusive, and disappears with its process. */
async function tryLockByPipe(server: Server): Promise<Unlock | null> {
  try {
    await once(server.listen(windowsPipe('.', 'lock')), 'listening');
    return () => server.close();
  } catch (error) {
    if (errorCode(error) === 'EADDRINUSE') return null;
    throw error;
  }
}

function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
