// What became of a digest's mail. A row of `digest_mailings` that has lost its delivery was sent over 30 days ago.
import { requirePermission } from '../../../accounts/index.js';
import { DigestEntity } from '../../../newsroom/digests/index.js';
import { requireRow, withoutAddresses, type Context } from '../../../platform/index.js';

/** The SQL condition on `digest_mailings m` for a mail that was tried, and has not reached its reader. */
export const HAS_MISSED = `exists (select from deliveries d where d.id = m.delivery_id
  and d.status <> 'SENT' and not d.is_sending and (d.status <> 'PENDING' or d.tries > 0))`;

export interface DigestMailing {
  sent: number;
  underWay: number;
  unsent: number;
  faults: { fault: string; count: number }[];
}

export async function readDigestMailing(ctx: Context, digestId: string): Promise<DigestMailing> {
  requirePermission(ctx.actor, 'send digests');
  await requireRow(ctx.db, DigestEntity, digestId);
  const groups = await ctx.db.query<{ isSent: boolean; fault: string | null; count: number }>(
    `select coalesce(mail.status = 'SENT', true) as "isSent", count(*)::int as count,
       case when ${HAS_MISSED} then mail.attempts -> -1 ->> 'fault' end as fault
     from digest_mailings m left join deliveries mail on mail.id = m.delivery_id
     where m.digest_id = $1 group by 1, 3`,
    [digestId],
  );
  const mailing = { sent: 0, underWay: 0, unsent: 0 };
  const countByFault = new Map<string, number>();
  for (const { isSent, fault, count } of groups) {
    if (isSent) mailing.sent += count;
    else if (fault === null) mailing.underWay += count;
    else {
      mailing.unsent += count;
      const words = withoutAddresses(fault);
      countByFault.set(words, (countByFault.get(words) ?? 0) + count);
    }
  }
  const faults = [...countByFault].map(([fault, count]) => ({ fault, count }));
  return { ...mailing, faults: faults.sort((one, other) => other.count - one.count) };
}
