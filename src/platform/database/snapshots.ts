import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Queryable } from './database.js';

/** A statement on a connection that has silently died takes minutes to fail, and must not hold up the next. */
const PATIENCE_MS = 1000;

/**
 * PostgreSQL's snapshot names exactly the writing transactions that have ended. While it stays the same, so does
 * every table, whoever else is connected. Writers do nothing for this, so it cannot slow or miss them.
 */
export class Snapshots {
  /** The last one seen. Whatever is read from now on is at least as new. */
  latest: string | undefined;
  private asking: Promise<unknown> = Promise.resolve();
  private waiting: Promise<string> | undefined;

  constructor(private readonly db: Queryable) {}

  /** One taken after this call. Callers share the next statement, never the one under way: it may predate a write. */
  current(): Promise<string> {
    return (this.waiting ??= this.askInTurn());
  }

  private async askInTurn(): Promise<string> {
    await this.asking;
    // Lets the requests that have arrived meanwhile join.
    await nextTurn();
    this.waiting = undefined;
    const snapshot = this.ask();
    this.asking = endedOrOverdue(snapshot);
    return snapshot;
  }

  private async ask(): Promise<string> {
    const [row] = await this.db.prepared<{ snapshot: string }>(
      // A crash resets the statistics, and the numbers of transactions that left no trace are then given out again.
      "select concat(pg_current_snapshot(), ' ', pg_stat_get_bgwriter_stat_reset_time()) as snapshot",
    );
    if (!row) throw new Error('The database gave no snapshot.');
    return (this.latest = row.snapshot);
  }
}

function endedOrOverdue(work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, PATIENCE_MS);
    function end(): void {
      clearTimeout(timer);
      resolve();
    }
    work.then(end, end);
  });
}
