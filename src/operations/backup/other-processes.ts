// After a restore, what a running process holds in memory would be wrong, and its ids would name other rows.
// Every server, worker and command that writes holds a lease, by which a restore sees it.
import { setTimeout as sleep } from 'node:timers/promises';
import { IS_LIVE, Refusal, type Queryable } from '../../platform/index.js';

const POLL_MS = 250;

/** `stamp` changes with each renewal. */
function listLiveLeases(db: Queryable): Promise<{ holder: string; stamp: string }[]> {
  return db.query(`select holder, name || renewed_at as stamp from leases where ${IS_LIVE} order by holder`);
}

/** Waits until the leases of killed processes have lapsed, and refuses as soon as one shows that its holder lives. */
export async function waitUntilAlone(db: Queryable): Promise<void> {
  let leases = await listLiveLeases(db);
  const first = new Set(leases.map(({ stamp }) => stamp));
  while (leases.length > 0) {
    if (leases.some(({ stamp }) => !first.has(stamp))) throw inUseBy(leases);
    await sleep(POLL_MS);
    leases = await listLiveLeases(db);
  }
}

/** Refuses if a process has started meanwhile. Those that start later wait until the transaction ends. */
export async function stayAlone(tx: Queryable): Promise<void> {
  await tx.query('lock table leases');
  const leases = await listLiveLeases(tx);
  if (leases.length > 0) throw inUseBy(leases);
}

function inUseBy(leases: { holder: string }[]): Refusal {
  const holders = [...new Set(leases.map(({ holder }) => holder))].join(', ');
  return new Refusal(
    'CONFLICT',
    `The database is in use by ${holders}. Stop every server and worker, let other commands finish, ` +
      'and restore again. Nothing was changed.',
  );
}
