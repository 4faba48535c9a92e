import { Refusal, type Queryable } from '../../platform/index.js';

/** A plan whose category is gone would make empty digests for ever. */
export async function refuseIfPlanned(
  tx: Queryable,
  { id, name }: { id: string; name: string },
): Promise<void> {
  const [plan] = await tx.query<{ title: string }>(
    `select title from digest_plans where filter ->> 'categoryId' = $1`,
    [id],
  );
  if (plan) {
    throw new Refusal(
      'CONFLICT',
      `The plan "${plan.title}" takes only "${name}". Change or delete it first.`,
    );
  }
}
