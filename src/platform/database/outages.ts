// An outage is the database's own failure. It says nothing of the work that met it, which can be tried again.
import { socketErrors } from './client.js';
import { sqlState } from './errors.js';

export const OUTAGE_MESSAGES = {
  DISK_FULL: "The database's disk is full. Try again when space has been freed.",
  UNREACHABLE: 'The database cannot be reached. Try again shortly.',
};

type Outage = keyof typeof OUTAGE_MESSAGES;

const DISK_FULL = '53100';
// Lost connections, too many of them, shutdowns and start-ups, and a primary that has become a read-only standby.
const UNREACHABLE = /^(08(?!P01)...|53300|57P0[1235]|25006)$/;
// `pg` gives these no code.
const LOST_CONNECTION =
  /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect)/;
// The embedded database reports this when it cannot start, and PostgreSQL when it cannot write its log.
const NO_SPACE = /No space left on device|Disk quota exceeded|ENOSPC|EDQUOT/i;
const MAX_CAUSES = 8;

/** The outage behind an error, however often it has been wrapped. */
export function outageOf(thrown: unknown): Outage | undefined {
  let error = thrown;
  for (let depth = 0; error instanceof Error && depth < MAX_CAUSES; depth++) {
    const state = sqlState(error) ?? '';
    if (state === DISK_FULL) return 'DISK_FULL';
    if (socketErrors.has(error)) return NO_SPACE.test(error.message) ? 'DISK_FULL' : 'UNREACHABLE';
    if (UNREACHABLE.test(state) || LOST_CONNECTION.test(error.message)) return 'UNREACHABLE';
    error = 'driverError' in error ? error.driverError : error.cause;
  }
  return undefined;
}

/** For a `catch` that blames the work at hand, such as a source or a file. */
export function throwIfOutage(error: unknown): void {
  if (outageOf(error)) throw error;
}
