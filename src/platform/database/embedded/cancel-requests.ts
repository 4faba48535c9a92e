// While a statement runs, the host's main thread reads no socket, and WebAssembly has no signals. So a second
// thread takes the requests to cancel, and passes them on by the inspector, which can interrupt running code.
import { once } from 'node:events';
import { Session } from 'node:inspector';
import { createServer } from 'node:net';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { connectionToCancel } from './protocol.js';
import { listenOnSocket } from './sockets.js';

/** Returns the function that ends the thread. `cancel` is called in the midst of other code, so it must do little. */
export async function hearCancelRequests(
  cancel: (connectionId: number) => void,
): Promise<() => Promise<unknown>> {
  Object.assign(globalThis, { cancelStatementOf: cancel });
  const thread = new Worker(new URL(import.meta.url));
  await once(thread, 'message');
  return () => thread.terminate();
}

function passOn(request: Buffer): void {
  const connectionId = connectionToCancel(request);
  if (connectionId === undefined) return;
  const session = new Session();
  session.connectToMainThread();
  session.post('Runtime.evaluate', { expression: `cancelStatementOf(${connectionId})` });
  // A session that stayed open would keep the process from exiting.
  session.disconnect();
}

if (!isMainThread) {
  const server = createServer((socket) => socket.once('data', passOn).on('error', () => socket.destroy()));
  await listenOnSocket(server, 'cancel');
  parentPort?.postMessage('listening');
}
