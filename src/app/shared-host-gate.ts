import { setTimeout as sleep } from 'node:timers/promises';
import { range } from 'es-toolkit/math';
import { waitForLease, type Context } from '../platform/index.js';
import { InProcessHostGate, REQUESTS_AT_ONCE, type HostGate } from '../sources/connections/index.js';

const POLL_MS = 100;

// A turn that started in the future was dated by a clock that has since been set back, and holds nobody up.
const START_TURN = `
  insert into host_turns as known (host, started_at) values ($1, now())
  on conflict (host) do update set started_at = now()
  where known.started_at + $2 * interval '1 ms' <= now() or known.started_at > clock_timestamp()
  returning host`;

/** Paces the requests of every process on the database. Within one process they keep their order of arrival. */
export class SharedHostGate implements HostGate {
  private readonly ownQueue = new InProcessHostGate();

  constructor(private readonly ctx: Pick<Context, 'db' | 'log'>) {}

  async enter(host: string, gapMs: number, signal: AbortSignal): Promise<() => void> {
    const leaveQueue = await this.ownQueue.enter(host, gapMs, signal);
    // Only the operator's own hosts have no gap, and they are not worth three statements a request.
    if (gapMs === 0) return leaveQueue;
    let leave = leaveQueue;
    try {
      const places = range(REQUESTS_AT_ONCE).map((place) => `request ${place} to ${host}`);
      const lease = await waitForLease(this.ctx, places, signal);
      leave = () => void lease.release().then(leaveQueue);
      while ((await this.ctx.db.prepared(START_TURN, [host, gapMs])).length === 0) {
        // Uneven waits keep one process from always asking just after another.
        await sleep(Math.random() * Math.max(POLL_MS, gapMs / 10), undefined, { signal });
      }
      return leave;
    } catch (error) {
      leave();
      throw error;
    }
  }
}

export async function forgetOldHostTurns(ctx: Context): Promise<void> {
  await ctx.db.query("delete from host_turns where started_at < now() - interval '1 day'");
}
