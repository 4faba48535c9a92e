// A crawl whose process died is taken up again, whatever its schedule. Its row in `crawls` outlives its lease.
import { IS_LIVE, takeLease, type Context, type Lease } from '../../platform/index.js';

/** For one run of a source. Most runs are no crawl, and never call `begin`. */
export function trackCrawl(ctx: Context, sourceId: string): { begin(): Promise<void>; end(): Promise<void> } {
  let lease: Promise<Lease | null> | undefined;

  async function begin(): Promise<void> {
    if (lease) return;
    lease = takeLease(ctx, `crawl ${sourceId}`);
    await lease;
    await ctx.db.query(
      `insert into crawls select id, $2 from sources where id = $1
       on conflict (source_id) do update set started_at = $2`,
      [sourceId, ctx.now()],
    );
  }

  async function end(): Promise<void> {
    // An adapter that goes on after its run has ended must begin nothing.
    const held = await (lease ??= Promise.resolve(null));
    try {
      // A run that is cut off by a shutdown leaves its row, as a killed one does.
      if (held && !ctx.stopping.aborted) {
        await ctx.db.query('delete from crawls where source_id = $1', [sourceId]);
      }
    } finally {
      await held?.release();
    }
  }

  return { begin, end };
}

/** Makes the sources of dead crawls due now. */
export async function resumeCrawls(ctx: Context): Promise<void> {
  await ctx.db.prepared(
    `with dead as (
       delete from crawls where not exists (select from leases where name = 'crawl ' || source_id and ${IS_LIVE})
       returning source_id
     )
     update sources set next_run_at = least(next_run_at, $1) where id in (select source_id from dead)`,
    [ctx.now()],
  );
}
