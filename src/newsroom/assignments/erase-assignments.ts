import type { Transaction } from '../../platform/index.js';
import { workloadChanged } from './assignment.entity.js';

/** Assignments go with the account. Open ones free their digests, but a digest that was written up must not wait again. */
export async function eraseAssignments(tx: Transaction, userId: string): Promise<void> {
  const assignments = await tx.query<{ digestId: string; status: string }>(
    'delete from assignments where author_id = $1 returning digest_id as "digestId", status',
    [userId],
  );
  if (assignments.length === 0) return;
  const finished = assignments.filter(({ status }) => status === 'COMPLETED');
  await tx.query('insert into finished_digests select unnest($1::bigint[]) on conflict do nothing', [
    finished.map(({ digestId }) => digestId),
  ]);
  await tx.emit(workloadChanged, {});
}
