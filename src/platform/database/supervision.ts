import type { Client } from './client.js';
import { SESSION_HELD } from './embedded/protocol.js';

/** A request to cancel does nothing if it comes before the statement has started. */
const CANCEL_AGAIN_MS = 100;

/** Decides when the statements of one request run, and when they end. */
export interface Supervisor {
  /** Once it is aborted, running statements are cancelled, and they and all later ones fail with its reason. */
  readonly signal: AbortSignal;
  /** For statements outside transactions. */
  inTurn<Result>(statement: () => Promise<Result>): Promise<Result>;
  /** A statement has kept everybody else from the embedded database for so long. */
  noteStatementBlocking(milliseconds: number): void;
}

export async function supervise<Result>(
  supervisor: Supervisor,
  client: Client,
  statement: () => Promise<Result>,
): Promise<Result> {
  const { signal } = supervisor;
  signal.throwIfAborted();
  let cancelling: NodeJS.Timeout | undefined;
  function cancel(): void {
    client.cancelStatement();
    cancelling = setTimeout(cancel, CANCEL_AGAIN_MS);
  }
  function hear({ code, message }: { code?: string; message?: string }): void {
    if (code === SESSION_HELD) supervisor.noteStatementBlocking(Number(message));
  }

  signal.addEventListener('abort', cancel);
  client.on('notice', hear);
  try {
    return await statement();
  } finally {
    signal.removeEventListener('abort', cancel);
    client.off('notice', hear);
    clearTimeout(cancelling);
    // A request to cancel may still be on its way, and would hit the connection's next user.
    if (cancelling) await client.end();
    signal.throwIfAborted();
  }
}
