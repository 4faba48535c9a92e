// What leaves Gleaner is first a row in `deliveries`, written in the transaction that causes it.
import { defineEvent, type Context, type Event, type Transaction } from '../context.js';
import { outageOf } from '../database/outages.js';
import { messageOf } from '../refusal.js';
import type { Delivery, DeliveryKind, DeliveryStatus } from './delivery.entity.js';

const MINUTE = 60_000;
/** The wait after each failed try: about two days in all. */
const BACK_OFF_MINUTES = [1, 5, 30, 120, 300, 600, 840, 1200];
/** After this, a delivery whose sender was killed is taken by another. One that lives renews its lease. */
const LEASE_MINUTES = 0.5;
const RENEWAL_MS = 5000;
const SENDERS_PER_KIND = 4;
const KEPT_DAYS = 30;

export interface Parcel<Content> {
  recipient: string;
  subject: string;
  content: Content;
  isConfidential?: boolean;
}

export type ClaimedDelivery<Content> = Pick<Delivery, 'id' | 'uuid' | 'recipient' | 'userId' | 'tries'> & {
  content: Content;
};

/** Sends one delivery. Any error but `Undeliverable` leads to another try. */
export type Courier<Ctx, Content> = (ctx: Ctx, delivery: ClaimedDelivery<Content>) => Promise<void>;

/** Ends a delivery: `FAILED` when the receiver refuses for good, `SKIPPED` when it should no longer go. */
export class Undeliverable extends Error {
  constructor(
    readonly status: 'FAILED' | 'SKIPPED',
    message: string,
  ) {
    super(message);
  }
}

/** Each kind has its own job, so that a mailing or a slow webhook never holds up a password reset. */
export function deliveriesDue(kind: DeliveryKind): Event<null> {
  return defineEvent(`${kind} deliveries due`);
}

export async function queueDeliveries<Content>(
  tx: Transaction,
  kind: DeliveryKind,
  parcels: Parcel<Content>[],
): Promise<void> {
  if (parcels.length === 0) return;
  await tx.query(
    `insert into deliveries
       (uuid, kind, recipient, user_id, subject, content, is_confidential, status, next_attempt_at, created_at)
     select gen_random_uuid(), $1, recipient, (select id from users where email = lower(recipient)),
       subject, content::json, is_confidential, 'PENDING', $2, $2
     from unnest($3::text[], $4::text[], $5::text[], $6::boolean[]) as p (recipient, subject, content, is_confidential)`,
    [
      kind,
      new Date(),
      parcels.map((parcel) => parcel.recipient),
      parcels.map((parcel) => parcel.subject),
      parcels.map((parcel) => JSON.stringify(parcel.content)),
      parcels.map((parcel) => parcel.isConfidential ?? false),
    ],
  );
  await tx.emit(deliveriesDue(kind), null);
}

/** Sends the deliveries of one kind until none is due. */
export async function sendDue<Ctx extends Context, Content>(
  ctx: Ctx,
  kind: DeliveryKind,
  courier: Courier<Ctx, Content>,
): Promise<void> {
  const busy = ctx.shared(createSenderCounts);
  async function work(): Promise<void> {
    const senders = busy.get(kind) ?? 0;
    // Those that are at work will come to it, and the queue's few places stay free for other jobs.
    if (senders >= SENDERS_PER_KIND) return;
    busy.set(kind, senders + 1);
    try {
      while (!ctx.stopping.aborted) {
        const delivery = await claim<Content>(ctx, kind);
        if (!delivery) break;
        await attempt(ctx, delivery, courier);
      }
    } finally {
      busy.set(kind, (busy.get(kind) ?? 1) - 1);
    }
  }
  await Promise.all(Array.from({ length: SENDERS_PER_KIND }, work));
}

const createSenderCounts = (): Map<DeliveryKind, number> => new Map();

async function claim<Content>(
  ctx: Context,
  kind: DeliveryKind,
): Promise<ClaimedDelivery<Content> | undefined> {
  const [delivery] = await ctx.db.prepared<ClaimedDelivery<Content>>(
    `update deliveries set tries = tries + 1, next_attempt_at = $3
     where id = (select id from deliveries where status = 'PENDING' and kind = $1 and next_attempt_at <= $2
       order by next_attempt_at, id limit 1 for update skip locked)
     returning id, uuid, recipient, user_id as "userId", tries, content`,
    [kind, ctx.now(), minutesFromNow(ctx, LEASE_MINUTES)],
  );
  return delivery;
}

async function attempt<Ctx extends Context, Content>(
  ctx: Ctx,
  delivery: ClaimedDelivery<Content>,
  courier: Courier<Ctx, Content>,
): Promise<void> {
  let status: DeliveryStatus = 'SENT';
  let fault: string | null = null;
  const wait = BACK_OFF_MINUTES[delivery.tries - 1];
  try {
    await holdingLease(ctx, delivery.id, () => courier(ctx, delivery));
  } catch (error) {
    // The receiver is not to blame, so the delivery goes again as soon as its lease ends.
    if (outageOf(error) || (ctx.stopping.aborted && !(error instanceof Undeliverable))) return;
    if (error instanceof Undeliverable) status = error.status;
    else status = wait === undefined ? 'FAILED' : 'PENDING';
    // The words may be the receiver's, and jsonb takes neither NUL nor half of a surrogate pair.
    fault = messageOf(error)
      .slice(0, 500)
      .replace(/[\p{Cc}\p{Cs}]/gu, ' ');
    // A mail server's refusal usually repeats the address, which only admins may read.
    const details = { delivery: delivery.id, status, fault: fault.replace(/[^\s<@]+@/g, '***@') };
    if (status !== 'SKIPPED') ctx.log.warn(details, 'A delivery failed.');
  }
  await ctx.db.prepared(
    `update deliveries set status = $2, next_attempt_at = $3, attempts = attempts || $4::jsonb,
       content = case when is_confidential and $2 <> 'PENDING' then null else content end
     where id = $1`,
    [
      delivery.id,
      status,
      status === 'PENDING' ? minutesFromNow(ctx, wait ?? 0) : null,
      JSON.stringify([{ at: ctx.now(), fault }]),
    ],
  );
}

async function holdingLease(ctx: Context, id: string, send: () => Promise<void>): Promise<void> {
  let renewal: Promise<unknown> = Promise.resolve();
  const renew = (): Promise<unknown> =>
    ctx.db
      .query("update deliveries set next_attempt_at = $2 where id = $1 and status = 'PENDING'", [
        id,
        minutesFromNow(ctx, LEASE_MINUTES),
      ])
      .catch((err: unknown) => ctx.log.warn({ err, delivery: id }, 'A lease could not be renewed.'));
  const timer = setInterval(() => void (renewal = renewal.then(renew)), RENEWAL_MS);
  try {
    await send();
  } finally {
    clearInterval(timer);
    await renewal;
  }
}

/** Starts the job of each kind that has a delivery whose wait is over. */
export async function retryDeliveries(ctx: Context): Promise<void> {
  const due = await ctx.db.prepared<{ kind: DeliveryKind }>(
    "select distinct kind from deliveries where status = 'PENDING' and next_attempt_at <= $1",
    [ctx.now()],
  );
  for (const { kind } of due) {
    await ctx.transaction((tx) => tx.emit(deliveriesDue(kind), null, { key: 'retry' }));
  }
}

export async function forgetOldDeliveries(ctx: Context): Promise<void> {
  await ctx.db.query("delete from deliveries where status <> 'PENDING' and created_at < $1", [
    minutesFromNow(ctx, -KEPT_DAYS * 24 * 60),
  ]);
}

function minutesFromNow(ctx: Context, minutes: number): Date {
  return new Date(ctx.now().getTime() + minutes * MINUTE);
}
