// What leaves Gleaner is first a row in `deliveries`, written in the transaction that causes it.
import { range } from 'es-toolkit/math';
import { defineEvent, type Context, type Event, type Transaction } from '../context.js';
import { throwIfOutage } from '../database/outages.js';
import { Parameters } from '../database/parameters.js';
import { takeLease } from '../leases.js';
import { messageOf } from '../refusal.js';
import type { Delivery, DeliveryKind, DeliveryStatus } from './delivery.entity.js';

/** The wait after each failed try: about two days in all. */
const BACK_OFF_MINUTES = [1, 5, 30, 120, 300, 600, 840, 1200];
const SENDERS_PER_KIND = 4;

/** The SQL condition for a delivery whose last try failed, whether or not another is planned. */
export const HAS_FAILED =
  "(status = 'FAILED' or status = 'PENDING' and attempts -> -1 ->> 'fault' is not null)";

export interface Parcel<Content> {
  recipient: string;
  subject: string;
  content: Content;
  isConfidential?: boolean;
  notBefore?: Date | null;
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

/** A failed try, after which the receiver has named the time for the next. */
export class Postponed extends Error {
  constructor(
    readonly until: Date,
    message: string,
  ) {
    super(message);
  }
}

/** Each kind has its own job, so that a mailing or a slow webhook never holds up a password reset. */
export function deliveriesDue(kind: DeliveryKind): Event<null> {
  return defineEvent(`${kind} deliveries due`);
}

/** Returns the deliveries' ids. A trigger ties each to the account that has its address. */
export async function queueDeliveries<Content>(
  tx: Transaction,
  kind: DeliveryKind,
  parcels: Parcel<Content>[],
): Promise<string[]> {
  if (parcels.length === 0) return [];
  const queued = await tx.query<{ id: string }>(
    `insert into deliveries
       (uuid, kind, recipient, subject, content, is_confidential, status, next_attempt_at, created_at)
     select gen_random_uuid(), $1, recipient, subject, content::json, is_confidential, 'PENDING', greatest($2, not_before), $2
     from unnest($3::text[], $4::text[], $5::text[], $6::boolean[], $7::timestamptz[])
       as p (recipient, subject, content, is_confidential, not_before)
     returning id`,
    [
      kind,
      new Date(),
      parcels.map((parcel) => parcel.recipient),
      parcels.map((parcel) => parcel.subject),
      parcels.map((parcel) => JSON.stringify(parcel.content)),
      parcels.map((parcel) => parcel.isConfidential ?? false),
      parcels.map((parcel) => parcel.notBefore ?? null),
    ],
  );
  await tx.emit(deliveriesDue(kind), null);
  return queued.map(({ id }) => id);
}

/**
 * Makes the deliveries that meet a SQL condition due now, with a new round of tries, and returns their number.
 * Each keeps its message id, by which a receiver can tell a repeat.
 */
export async function restartDeliveries(
  ctx: Context,
  tx: Transaction,
  condition: (parameters: Parameters) => string,
): Promise<number> {
  const parameters = new Parameters();
  const restarted = await tx.query<{ kind: DeliveryKind }>(
    `update deliveries set status = 'PENDING', tries = 0, next_attempt_at = ${parameters.add(ctx.now())}
     where not is_sending and content is not null and ${condition(parameters)} returning kind`,
    parameters.values,
  );
  for (const kind of new Set(restarted.map((row) => row.kind))) await tx.emit(deliveriesDue(kind), null);
  return restarted.length;
}

/** Sends the deliveries of one kind, a few at a time, until none is due. */
export async function sendDue<Ctx extends Context, Content>(
  ctx: Ctx,
  kind: DeliveryKind,
  courier: Courier<Ctx, Content>,
): Promise<void> {
  const senders = range(SENDERS_PER_KIND).map((place) => ({ name: `${kind} ${place}`, kind }));
  await Promise.all(senders.map((sender) => runSender(ctx, sender, courier)));
}

/** For receivers that have no server in common. Each gets a sender of its own, so one that hangs holds up no other. */
export async function sendDueByRecipient<Ctx extends Context, Content>(
  ctx: Ctx,
  kind: DeliveryKind,
  courier: Courier<Ctx, Content>,
): Promise<void> {
  const senders = await ctx.db.prepared<Sender>(
    `select distinct kind || ' to ' || recipient as name, kind, recipient from deliveries
     where status = 'PENDING' and kind = $1 and next_attempt_at <= $2`,
    [kind, ctx.now()],
  );
  await Promise.all(senders.map((sender) => runSender(ctx, sender, courier)));
}

/** Sends one delivery at a time, under a lease of its name. */
interface Sender {
  name: string;
  kind: DeliveryKind;
  recipient?: string;
}

/**
 * The deliveries that a sender may take, with `valuesOf`. One that is being sent under its own name was left by an
 * earlier holder of the lease, which was killed or cut off.
 */
const DUE_FOR_SENDER = `from deliveries
  where status = 'PENDING' and kind = $1 and next_attempt_at <= $2 and ($3::text is null or recipient = $3)
    and (not is_sending or sender = $4)`;

function valuesOf(ctx: Context, { kind, recipient, name }: Sender): unknown[] {
  return [kind, ctx.now(), recipient, name];
}

async function runSender<Ctx extends Context, Content>(
  ctx: Ctx,
  sender: Sender,
  courier: Courier<Ctx, Content>,
): Promise<void> {
  while (!ctx.stopping.aborted && (await hasWork(ctx, sender))) {
    const lease = await takeLease(ctx, `sender ${sender.name}`);
    // Its holder looks for work again after letting go, and the queue's few places stay free for other jobs.
    if (!lease) return;
    try {
      let delivery;
      while ((delivery = await claim<Content>(ctx, sender))) await attempt(ctx, delivery, courier);
    } finally {
      await lease.release();
    }
  }
}

async function hasWork(ctx: Context, sender: Sender): Promise<boolean> {
  return (await ctx.db.prepared(`select ${DUE_FOR_SENDER} limit 1`, valuesOf(ctx, sender))).length > 0;
}

async function claim<Content>(ctx: Context, sender: Sender): Promise<ClaimedDelivery<Content> | undefined> {
  if (ctx.stopping.aborted) return undefined;
  const [delivery] = await ctx.db.prepared<ClaimedDelivery<Content>>(
    `update deliveries set is_sending = true, sender = $4, tries = tries + 1
     where id = (select id ${DUE_FOR_SENDER} order by next_attempt_at, id limit 1 for update skip locked)
     returning id, uuid, recipient, user_id as "userId", tries, content`,
    valuesOf(ctx, sender),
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
  let nextAttemptAt: Date | null = null;
  try {
    await courier(ctx, delivery);
  } catch (error) {
    // The receiver is not to blame for these two, so the next sender takes the delivery as it is.
    throwIfOutage(error);
    if (ctx.stopping.aborted && !(error instanceof Undeliverable)) return;
    if (error instanceof Undeliverable) status = error.status;
    else {
      nextAttemptAt = nextTry(ctx, delivery.tries, error instanceof Postponed ? error.until : null);
      status = nextAttemptAt ? 'PENDING' : 'FAILED';
    }
    // The words may be the receiver's, and jsonb takes neither NUL nor half of a surrogate pair.
    fault = messageOf(error)
      .slice(0, 500)
      .replace(/[\p{Cc}\p{Cs}]/gu, ' ');
    const details = { delivery: delivery.id, status, fault: withoutAddresses(fault) };
    if (status !== 'SKIPPED') ctx.log.warn(details, 'A delivery failed.');
  }
  await ctx.db.prepared(
    `update deliveries set is_sending = false, status = $2, next_attempt_at = $3, attempts = attempts || $4::jsonb,
       content = case when is_confidential and $2 <> 'PENDING' then null else content end
     where id = $1`,
    [delivery.id, status, nextAttemptAt, JSON.stringify([{ at: ctx.now(), fault }])],
  );
}

/** Null when the tries are used up. */
function nextTry(ctx: Context, tries: number, asked: Date | null): Date | null {
  const wait = BACK_OFF_MINUTES[tries - 1];
  if (wait === undefined) return null;
  const planned = new Date(ctx.now().getTime() + wait * 60_000);
  // A receiver that always says "in a second" must not use up the tries in seconds.
  return asked && (tries === 1 || asked > planned) ? asked : planned;
}

/** A mail server's refusal usually repeats the address, which only admins may read. */
export function withoutAddresses(fault: string): string {
  return fault.replace(/[^\s<]+@[^\s>]*/g, '***');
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
