import { chunk } from 'es-toolkit/array';
import { clamp } from 'es-toolkit/math';
import {
  queueDeliveries,
  Refusal,
  sendDue,
  Undeliverable,
  type ClaimedDelivery,
  type Context,
  type Parameters,
  type Role,
  type Transaction,
} from '../../../platform/index.js';
import { lastArrival } from '../../../pipeline/index.js';
import { matchInterest } from '../interest.js';
import { GETS_MAIL, mailListing } from './reader-mail.js';
import { SubscriptionEntity, type MailSubscription, type Timing } from './subscription.entity.js';
import { nextMailAfter } from './timing.js';

const ARTICLES_PER_MAIL = 50;
/** Past this many, mails grow longer rather than more numerous. */
const MAILS_PER_RUN = 10;
const MOST_ARTICLES_PER_MAIL = 500;
const SUBSCRIPTIONS_PER_ROUND = 500;
/** What is gathered or imported this soon after a mail waits for the next one. */
const QUIET_MS = 10 * 60_000;

type Due = Timing &
  Pick<MailSubscription, 'id' | 'userId' | 'name' | 'filter' | 'query' | 'coveredThrough' | 'nextRunAt'> & {
    email: string;
    role: Role;
    getsMail: boolean;
    /** Set for one who has bought articles, and so may find more than others of their role. */
    buyerId: string | null;
  };

interface News {
  articleIds: string[];
  /** Why it could not be looked for. */
  fault: string | null;
}

type Run = Due & News;

interface SubscriptionMail {
  subscriptionId: string;
  articleIds: string[];
  /** Such as "2 of 3", when the news takes several mails. */
  part?: string;
}

/** Queues a mail for each subscription that is due and has news. Safe to run in several processes at once. */
export async function runDueSubscriptions(ctx: Context): Promise<void> {
  const through = await lastArrival(ctx.db);
  // Readers who follow the same thing cost one statement together.
  const known = new Map<string, News>();
  for (let afterId = '0'; !ctx.stopping.aborted;) {
    const due = await readDue(ctx, afterId, through);
    const last = due.at(-1);
    if (!last) return;
    afterId = last.id;
    const runs: Run[] = [];
    for (const subscription of due) {
      const { getsMail, role, buyerId, filter, query, coveredThrough } = subscription;
      const key = JSON.stringify([getsMail, role, buyerId, filter, query, coveredThrough]);
      const news = known.get(key) ?? (await findNews(ctx, subscription, through));
      known.set(key, news);
      runs.push({ ...subscription, ...news });
    }
    await ctx.transaction(async (tx) => queueMails(ctx, tx, await claim(ctx, tx, runs, through)));
  }
}

function readDue(ctx: Context, afterId: string, through: string): Promise<Due[]> {
  return ctx.db.query(
    `select s.id, s.user_id as "userId", s.name, s.filter, s.query, s.frequency, s.time_zone as "timeZone", s.hour,
       s.weekday, s.covered_through as "coveredThrough", s.next_run_at as "nextRunAt", u.email, u.role,
       ${GETS_MAIL} as "getsMail", case when u.id in (select user_id from article_purchases) then u.id end as "buyerId"
     from subscriptions s join users u on u.id = s.user_id
     where s.id > $1 and not s.paused and (s.next_run_at <= $3
       or s.frequency = 'AT_ONCE' and s.covered_through < $2 and (s.last_sent_at is null or s.last_sent_at <= $4
         or s.covered_through < (select max(id) from arrivals where is_written)))
     order by s.id limit ${SUBSCRIPTIONS_PER_ROUND}`,
    [afterId, through, ctx.now(), new Date(ctx.now().getTime() - QUIET_MS)],
  );
}

async function findNews(ctx: Context, subscription: Due, through: string): Promise<News> {
  const { getsMail, role, userId, filter, query, coveredThrough } = subscription;
  if (!getsMail) return { articleIds: [], fault: null };
  const hasArrived = (parameters: Parameters): string =>
    `a.id = any(array(select article_id from arrivals
       where id > ${parameters.add(coveredThrough)} and id <= ${parameters.add(through)}))`;
  try {
    const reader = { ...ctx, actor: { role, userId } };
    return { articleIds: await matchInterest(reader, { ...filter, query }, hasArrived), fault: null };
  } catch (error) {
    // A search can outgrow its limits as the store grows. That must not hold up other readers' mail.
    if (!(error instanceof Refusal)) throw error;
    return { articleIds: [], fault: error.message };
  }
}

/**
 * Moves the subscriptions on, and returns those that nobody else has moved since they were read.
 * One that could not look for news keeps its place among the arrivals.
 */
async function claim(ctx: Context, tx: Transaction, due: Run[], through: string): Promise<Run[]> {
  const rows = await tx.query<{ id: string }>(
    `update subscriptions s set next_run_at = d.next, fault = d.fault,
       covered_through = case when d.fault is null then greatest(d.covered, $1) else d.covered end
     from unnest($2::bigint[], $3::bigint[], $4::timestamptz[], $5::timestamptz[], $6::text[])
       as d (id, covered, due, next, fault)
     where s.id = d.id and s.covered_through = d.covered and s.next_run_at is not distinct from d.due
     returning s.id`,
    [
      through,
      due.map(({ id }) => id),
      due.map(({ coveredThrough }) => coveredThrough),
      due.map(({ nextRunAt }) => nextRunAt),
      due.map((timing) => nextMailAfter(ctx.now(), timing)),
      due.map(({ fault }) => fault),
    ],
  );
  const claimed = new Set(rows.map(({ id }) => id));
  return due.filter(({ id }) => claimed.has(id));
}

async function queueMails(ctx: Context, tx: Transaction, runs: Run[]): Promise<void> {
  const pairs = runs.flatMap(({ id, articleIds }) => articleIds.map((articleId) => [id, articleId]));
  if (pairs.length === 0) return;
  const rows = await tx.query<{ pair: string }>(
    `with first_time as (
       insert into subscription_articles (subscription_id, article_id)
       select p.* from unnest($1::bigint[], $2::bigint[]) as p (subscription_id, article_id)
       join articles a on a.id = p.article_id for key share of a
       on conflict do nothing returning *
     ), marked as (
       update subscriptions set last_sent_at = $3 where id in (select subscription_id from first_time)
     )
     select subscription_id || ' ' || article_id as pair from first_time`,
    [pairs.map(([id]) => id), pairs.map(([, articleId]) => articleId), ctx.now()],
  );
  const unsent = new Set(rows.map(({ pair }) => pair));
  const parcels = runs.flatMap(({ id, email, name, articleIds }) => {
    const news = articleIds.filter((articleId) => unsent.has(`${id} ${articleId}`));
    const size = clamp(Math.ceil(news.length / MAILS_PER_RUN), ARTICLES_PER_MAIL, MOST_ARTICLES_PER_MAIL);
    return chunk(news, size).map((ids, position, parts) => {
      const part = parts.length > 1 ? `${position + 1} of ${parts.length}` : undefined;
      const content = { subscriptionId: id, articleIds: ids, part };
      return { recipient: email, subject: titleOf(name, content), content };
    });
  });
  await queueDeliveries<SubscriptionMail>(tx, 'SUBSCRIPTION', parcels);
}

function titleOf(name: string, { part }: SubscriptionMail): string {
  return part ? `${name} (${part})` : name;
}

export function sendSubscriptionMail(ctx: Context): Promise<void> {
  return sendDue(ctx, 'SUBSCRIPTION', async (_, delivery: ClaimedDelivery<SubscriptionMail>) => {
    const { subscriptionId, articleIds } = delivery.content;
    const subscription = await ctx.db.manager.findOneBy(SubscriptionEntity, {
      id: subscriptionId,
      paused: false,
    });
    if (!subscription) throw new Undeliverable('SKIPPED', 'The reader has unsubscribed.');
    await mailListing(ctx, delivery, {
      title: titleOf(subscription.name, delivery.content),
      articleIds,
      footnote: `You subscribed to “${subscription.name}”.`,
      unsubscribeToken: subscription.token,
    });
  });
}
