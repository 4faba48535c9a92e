import { Refusal, type Queryable } from '../../platform/index.js';
import type { Order } from './order.entity.js';

/**
 * Whether the buyer would get nothing now: the article is private, trashed or deleted, or the issue has lost its last
 * public one. An unpublished article still has its kept copy.
 */
export async function isWithdrawn(db: Queryable, { articleId, periodicalId }: Order): Promise<boolean> {
  const readable = await db.query(
    `select from articles a where a.id = $1
       and (a.is_public or a.status <> 'TRASHED' and exists (select from last_published where article_id = a.id))
     union all
     select from periodical_entries e join articles a on a.id = e.article_id where e.periodical_id = $2 and a.is_public
     limit 1`,
    [articleId, periodicalId],
  );
  return readable.length === 0;
}

export function nothingToDeliver(): Refusal {
  return new Refusal(
    'CONFLICT',
    'The buyer would get nothing, because what they ordered has been withdrawn. ' +
      'Bring it back first, or cancel the order and return any money.',
  );
}

/** For an issue that is about to be deleted. */
export async function refuseIfOrdered(
  tx: Queryable,
  { periodicalId }: { periodicalId: string },
): Promise<void> {
  const buyers = await tx.query(
    `select from periodical_purchases where periodical_id = $1
     union all select from orders where periodical_id = $1 and status = 'PENDING' limit 1`,
    [periodicalId],
  );
  if (buyers.length > 0) {
    throw new Refusal('CONFLICT', 'Readers have bought or ordered this issue, so it cannot be deleted.');
  }
}
