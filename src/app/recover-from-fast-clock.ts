// A clock that ran fast and was corrected leaves times behind that would stall their work until they come.
// Nobody may have seen it happen, so each time is held against the longest wait that could be set now.
import { nextMailAfter, type Timing } from '../audience/delivery/index.js';
import { bringOrdersBack } from '../audience/orders/index.js';
import { bringPlansBack } from '../newsroom/digests/index.js';
import { bringSourcesBack } from '../intake/index.js';
import { CLOCK_TOLERANCE_MS, DAY_MS, latestSoundTime, type Context } from '../platform/index.js';
import { bringQueueBack, readClockLeads } from '../platform/queue/recovery.js';

export async function recoverFromFastClock(ctx: Context): Promise<void> {
  let count = await bringQueueBack(ctx.db);
  // A worker whose clock is still fast would take whatever is brought back, again and again.
  const { own, workers } = await readClockLeads(ctx.db);
  if (workers.every((lead) => (lead - own) * 1000 < CLOCK_TOLERANCE_MS)) {
    for (const bringBack of STAGES) count += await bringBack(ctx);
  }
  if (count > 0) ctx.log.warn({ count }, 'Times that were too far ahead are put right. Was the clock fast?');
}

const STAGES = [
  bringSourcesBack,
  bringPlansBack,
  bringSubscriptionsBack,
  bringDeliveriesBack,
  bringOrdersBack,
];

async function bringSubscriptionsBack(ctx: Context): Promise<number> {
  const now = ctx.now();
  const latest = latestSoundTime(now);
  const timings = await ctx.db.prepared<Timing & { nextRunAt: Date }>(
    `select frequency, time_zone as "timeZone", hour, weekday, max(next_run_at) as "nextRunAt"
     from subscriptions where next_run_at > $1 group by 1, 2, 3, 4`,
    [latest],
  );
  let count = 0;
  for (const timing of timings) {
    const limit = nextMailAfter(latest, timing);
    if (!limit || timing.nextRunAt <= limit) continue;
    const putOff = await ctx.db.query(
      `update subscriptions set next_run_at = $6
       where (frequency, time_zone, hour, weekday) = ($1, $2, $3, $4) and next_run_at > $5 returning id`,
      [timing.frequency, timing.timeZone, timing.hour, timing.weekday, limit, nextMailAfter(now, timing)],
    );
    count += putOff.length;
  }
  const quiet = await ctx.db.prepared(
    'update subscriptions set last_sent_at = $2 where last_sent_at > $1 returning id',
    [latest, now],
  );
  return count + quiet.length;
}

/** A wait lasts a day at most, and starts at the last try, or else when the delivery is queued. */
async function bringDeliveriesBack(ctx: Context): Promise<number> {
  const now = ctx.now();
  const latest = latestSoundTime(now);
  const deliveries = await ctx.db.prepared(
    `with released as (update webhooks set held_until = null where held_until > $3)
     update deliveries set next_attempt_at = $2
     where status = 'PENDING' and next_attempt_at > $1
       and (next_attempt_at > $3 or coalesce((attempts -> -1 ->> 'at')::timestamptz, created_at) > $1)
     returning id`,
    [latest, now, new Date(latest.getTime() + DAY_MS)],
  );
  return deliveries.length;
}
