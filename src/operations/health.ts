import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../platform/index.js';

const PATIENCE_MS = 3000;

// Anybody may ask, so those who ask while the database is slow share one statement.
const createProbe = (): { answer?: Promise<boolean> } => ({});

/** Whether this process should be sent work: it is not stopping, and its database answers. */
export async function isReady(ctx: Context): Promise<boolean> {
  if (ctx.stopping.aborted) return false;
  const probe = ctx.shared(createProbe);
  probe.answer ??= ctx.db
    .prepared('select from small_tables')
    .then(
      () => true,
      () => false,
    )
    .finally(() => (probe.answer = undefined));
  return Promise.race([probe.answer, sleep(PATIENCE_MS, false, { ref: false })]);
}
