import { z } from 'zod';
import { can, requirePermission, ROLES, VISITOR } from '../../../accounts/index.js';
import {
  DigestEntity,
  entriesFor,
  lockSeenDigest,
  PUBLIC_REPORT,
  requireDigestForReaders,
  type Digest,
  type Entry,
} from '../../../newsroom/digests/index.js';
import {
  checkInput,
  countRows,
  isId,
  Parameters,
  queueDeliveries,
  requireRow,
  restartDeliveries,
  sendDue,
  Undeliverable,
  type ClaimedDelivery,
  type Context,
  type Transaction,
} from '../../../platform/index.js';
import { HAS_MISSED } from './digest-mailing.js';
import { GETS_MAIL, mailListing } from './reader-mail.js';

const ids = z.array(z.string().refine(isId, 'must be an id')).max(500).nullish();
const audienceSchema = z
  .object({ categoryIds: ids, entityIds: ids, allSubscribers: z.boolean().nullish() })
  .refine(
    ({ allSubscribers, ...interests }) =>
      allSubscribers || Object.values(interests).some((list) => list?.length),
    'The audience must name an interest, or be allSubscribers.',
  );

interface Mailing {
  digestId: string;
  audience: unknown;
  version?: number | null;
}

const STAFF_ROLES = ROLES.filter((role) => can({ role }, 'read gathered articles'));

/** A `from … where …` for the users `u` who follow one of the interests, may read some of the digest and have not had it. */
function recipientsSql(digestId: string, input: unknown, parameters: Parameters): string {
  const audience = checkInput(audienceSchema, input);
  const digest = parameters.addId(digestId);
  const follows = `${parameters.add(audience.allSubscribers ?? false)}
    or s.filter ->> 'entityId' = any(${parameters.add(audience.entityIds ?? [])})
    or (s.filter ->> 'categoryId')::bigint in (
      with recursive below (id) as (
        select unnest(${parameters.add(audience.categoryIds ?? [])}::bigint[])
        union select c.id from categories c join below on c.parent_id = below.id
      ) select id from below)`;
  return `from users u where ${GETS_MAIL}
    and exists (select from subscriptions s where s.user_id = u.id and not s.paused and (${follows}))
    and not exists (select from digest_readers r where r.user_id = u.id and r.opted_out)
    and not exists (select from digest_mailings m where m.digest_id = ${digest} and m.user_id = u.id and not ${HAS_MISSED})
    and (u.role = any(${parameters.add(STAFF_ROLES)}) or exists (
      select from digest_entries e join articles a on a.id = e.article_id where e.digest_id = ${digest}
        and ${PUBLIC_REPORT} is not null))`;
}

/** How many people `sendDigest` would mail now. */
export async function countAudience(ctx: Context, { digestId, audience }: Mailing): Promise<number> {
  requirePermission(ctx.actor, 'send digests');
  await requireRow(ctx.db, DigestEntity, digestId);
  const parameters = new Parameters();
  return countRows(ctx.db, recipientsSql(digestId, audience, parameters), parameters.values);
}

/** Returns how many mails were queued. Nobody gets one digest twice, so it can be sent again to those who lack it. */
export async function sendDigest(ctx: Context, { digestId, audience, version }: Mailing): Promise<number> {
  requirePermission(ctx.actor, 'send digests');
  return ctx.transaction(async (tx) => {
    const digest = await lockSeenDigest(ctx, tx, digestId, version);
    await keepAsSent(ctx, tx, digest);
    const parameters = new Parameters();
    const recipients = await tx.query<{ email: string; missedId: string | null }>(
      `with chosen as (select u.id, u.email ${recipientsSql(digestId, audience, parameters)}),
       known as (insert into digest_readers (user_id) select id from chosen on conflict do nothing)
       select email, m.delivery_id as "missedId" from chosen
       left join digest_mailings m on m.user_id = chosen.id and m.digest_id = ${parameters.addId(digestId)}
       order by id`,
      parameters.values,
    );
    if (recipients.length === 0) await requireDigestForReaders(tx, digestId);
    const parcels = recipients
      .filter(({ missedId }) => missedId === null)
      .map(({ email }) => ({ recipient: email, subject: digest.title, content: { digestId } }));
    await tx.query(
      `insert into digest_mailings (digest_id, user_id, delivery_id)
       select $1, user_id, id from deliveries where id = any($2) and user_id is not null`,
      [digestId, await queueDeliveries(tx, 'DIGEST', parcels)],
    );
    const missedIds = recipients.flatMap(({ missedId }) => missedId ?? []);
    // A retry may have sent one since it was read.
    await restartDeliveries(ctx, tx, (values) => `id = any(${values.add(missedIds)}) and status <> 'SENT'`);
    return recipients.length;
  });
}

/** Mail can wait for days, and must not carry an edit that nobody has sent. */
async function keepAsSent(ctx: Context, tx: Transaction, { id, title }: Digest): Promise<void> {
  const forStaff = await entriesFor(ctx.actor, tx, id);
  const forReaders = await entriesFor(VISITOR, tx, id);
  await tx.query(
    `insert into sent_digests (digest_id, title, staff_entries, reader_entries) values ($1, $2, $3, $4)
     on conflict (digest_id) do update set title = $2, staff_entries = $3, reader_entries = $4`,
    [id, title, JSON.stringify(forStaff), JSON.stringify(forReaders)],
  );
}

export function sendDigestMail(ctx: Context): Promise<void> {
  return sendDue(ctx, 'DIGEST', async (_, delivery: ClaimedDelivery<{ digestId: string }>) => {
    const [sent] = await ctx.db.prepared<{ title: string; entries: Entry[]; token: string }>(
      `select d.title, r.token, case when u.role = any($3) then d.staff_entries else d.reader_entries end as entries
       from sent_digests d, digest_readers r join users u on u.id = r.user_id
       where d.digest_id = $1 and r.user_id = $2 and not r.opted_out`,
      [delivery.content.digestId, delivery.userId, STAFF_ROLES],
    );
    if (!sent) throw new Undeliverable('SKIPPED', 'The digest is gone, or the reader has unsubscribed.');
    const { title, entries, token } = sent;
    await mailListing(ctx, delivery, {
      title,
      articleIds: entries.map(({ articleId }) => articleId),
      annotations: new Map(entries.map(({ articleId, annotation }) => [articleId, annotation])),
      footnote: 'The editors sent you this digest because of your subscriptions.',
      unsubscribeToken: token,
    });
  });
}
