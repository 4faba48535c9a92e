import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../platform/index.js';
import { InProcessHostGate, REQUESTS_AT_ONCE, type HostGate } from '../sources/connections/index.js';

// Longer than a request may take. It frees the place of a process that was killed.
const LEASE_MS = 35_000;
const POLL_MS = 100;

// A turn that started in the future was dated by a clock that has since been set back, and holds nobody up.
const LIVE_LEASES = `from unnest(known.leases) lease
  where lease > now() and lease <= clock_timestamp() + interval '${LEASE_MS} ms'`;
const TAKE_TURN = `
  insert into host_turns as known (host, started_at, leases)
  values ($1, now(), array[now() + interval '${LEASE_MS} ms'])
  on conflict (host) do update
  set started_at = now(),
      leases = array(select lease ${LIVE_LEASES}) || excluded.leases
  where (known.started_at + $2 * interval '1 ms' <= now() or known.started_at > clock_timestamp())
    and (select count(*) ${LIVE_LEASES}) < ${REQUESTS_AT_ONCE}
  returning leases[cardinality(leases)]::text as lease`;

/** Paces the requests of every process on the database. Within one process they keep their order of arrival. */
export class SharedHostGate implements HostGate {
  private readonly ownQueue = new InProcessHostGate();

  constructor(private readonly ctx: Pick<Context, 'db' | 'log'>) {}

  async enter(host: string, gapMs: number, signal: AbortSignal): Promise<() => void> {
    const leaveQueue = await this.ownQueue.enter(host, gapMs, signal);
    // Only the operator's own hosts have no gap, and they are not worth two statements a request.
    if (gapMs === 0) return leaveQueue;
    try {
      const lease = await this.takeTurn(host, gapMs, signal);
      return () => void this.endTurn(host, lease).finally(leaveQueue);
    } catch (error) {
      leaveQueue();
      throw error;
    }
  }

  private async takeTurn(host: string, gapMs: number, signal: AbortSignal): Promise<string> {
    for (;;) {
      const [turn] = await this.ctx.db.prepared<{ lease: string }>(TAKE_TURN, [host, gapMs]);
      if (turn) return turn.lease;
      // Uneven waits keep one process from always asking just after another.
      await sleep(Math.random() * Math.max(POLL_MS, gapMs / 10), undefined, { signal });
    }
  }

  private async endTurn(host: string, lease: string): Promise<void> {
    await this.ctx.db
      .prepared('update host_turns set leases = array_remove(leases, $2) where host = $1', [host, lease])
      .catch((err: unknown) => this.ctx.log.debug({ err, host }, 'A turn at a host is left to expire.'));
  }
}

export async function forgetOldHostTurns(ctx: Context): Promise<void> {
  await ctx.db.query("delete from host_turns where started_at < now() - interval '1 day'");
}
