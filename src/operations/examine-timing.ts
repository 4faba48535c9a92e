// The doctor's checks for work that stands still although nothing fails.
import { countStalledSources } from '../intake/index.js';
import type { Context } from '../platform/index.js';
import { readClockLeads } from '../platform/queue/worker.js';

const MAX_CLOCK_DRIFT_SECONDS = 5;

/** What is wrong with the clocks of this machine and of the running workers, if anything is. */
export async function describeClockDrift({ db }: Context): Promise<string | null> {
  const { own, workers } = await readClockLeads(db);
  const lead = [own, ...workers].find((seconds) => Math.abs(seconds) > MAX_CLOCK_DRIFT_SECONDS);
  if (lead === undefined) return null;
  const whose = lead === own ? "This machine's" : "A worker's";
  const drift = `${Math.round(Math.abs(lead))} seconds ${lead > 0 ? 'ahead of' : 'behind'}`;
  return `${whose} clock is ${drift} the database's. Set the one that is wrong.`;
}

export async function describeStalledSources(ctx: Context): Promise<string | null> {
  const { overdue, putOff } = await countStalledSources(ctx);
  if (overdue + putOff === 0) return null;
  const causes = [
    overdue > 0 && `${overdue} overdue`,
    putOff > 0 && `${putOff} put off by a clock that was or is fast`,
  ];
  return (
    `Not being gathered: ${causes.filter(Boolean).join(', ')}. ` +
    'They resume once "gleaner serve" or "gleaner worker" runs with the right time.'
  );
}
