// A crawl shows that it lives, so that one whose process died is taken up again whatever its schedule.
import type { Context } from '../../platform/index.js';

const BEAT_MS = 3000;
const PRESUMED_DEAD_MS = 12_000;

export class Pulse {
  private timer?: NodeJS.Timeout;
  private lastBeat: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  constructor(
    private readonly ctx: Context,
    private readonly sourceId: string,
  ) {}

  async start(): Promise<void> {
    if (this.timer || this.isStopped) return;
    this.timer = setInterval(() => void this.beat(), BEAT_MS);
    await this.beat();
  }

  /** A run that is cut off by a shutdown leaves its mark, as a killed one does. */
  async stop(): Promise<void> {
    this.isStopped = true;
    if (!this.timer) return;
    clearInterval(this.timer);
    await this.lastBeat;
    if (this.ctx.stopping.aborted) return;
    await this.ctx.db.query('delete from crawls where source_id = $1', [this.sourceId]);
  }

  private beat(): Promise<unknown> {
    const { ctx, sourceId } = this;
    this.lastBeat = ctx.db
      .query(
        `insert into crawls select id, $2 from sources where id = $1
         on conflict (source_id) do update set alive_at = $2`,
        [sourceId, ctx.now()],
      )
      .catch((err: unknown) => ctx.log.warn({ err, sourceId }, 'A crawl could not record that it is alive.'));
    return this.lastBeat;
  }
}

/** Makes the sources of dead crawls due now. */
export async function resumeCrawls(ctx: Context): Promise<void> {
  const now = ctx.now();
  await ctx.db.prepared(
    `with dead as (delete from crawls where alive_at < $2 returning source_id)
     update sources set next_run_at = least(next_run_at, $1) where id in (select source_id from dead)`,
    [now, new Date(now.getTime() - PRESUMED_DEAD_MS)],
  );
}
