// The host's sockets lie in the database folder: every process finds them there, whatever its
// environment, and the folder's permissions keep other users out.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { connect, type Server, type Socket } from 'node:net';
import { join } from 'node:path';

type SocketName = 'cancel' | 'lease' | 'sql';

// The limit of macOS; Linux allows 107. A longer path is silently cut short.
const MAX_SOCKET_PATH_BYTES = 103;

export function windowsPipe(folder: string, name: SocketName | 'lock'): string {
  const hash = createHash('sha256').update(realpathSync.native(folder)).digest('hex');
  return `\\\\.\\pipe\\gleaner-${hash}-${name}`;
}

/** For the holder of the lock. The folder is its working directory, which keeps the path short. */
export async function listenOnSocket(server: Server, name: SocketName): Promise<void> {
  const file = `${name}.sock`;
  rmSync(file, { force: true });
  server.listen(process.platform === 'win32' ? windowsPipe('.', name) : file);
  await once(server, 'listening');
}

/** Calls `connectTo` with a path to the socket that is valid during the call. */
export function connectSocket(folder: string, name: SocketName, connectTo: (path: string) => Socket): Socket {
  if (process.platform === 'win32') return connectTo(windowsPipe(folder, name));
  const path = join(folder, `${name}.sock`);
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES) return connectTo(path);

  // Not TMPDIR, which may be too long itself. Node makes the system call before it returns.
  const shortcut = mkdtempSync('/tmp/gleaner-');
  try {
    symlinkSync(path, join(shortcut, name));
    return connectTo(join(shortcut, name));
  } finally {
    rmSync(shortcut, { recursive: true });
  }
}

/** Waits for the host's greeting, however long it is busy. Null if no host is taking leases. */
export function requestLease(folder: string): Promise<Socket | null> {
  return new Promise((resolve) => {
    const socket = connectSocket(folder, 'lease', (path) => connect(path));
    socket.once('data', () => resolve(socket));
    socket.once('close', () => resolve(null));
    socket.on('error', () => socket.destroy());
  });
}

/** Returns when the host has hung up. It does that to its last user by exiting. */
export async function returnLease(socket: Socket | undefined): Promise<void> {
  if (!socket || socket.destroyed) return;
  await new Promise((resolve) => socket.ref().once('close', resolve).end());
}
