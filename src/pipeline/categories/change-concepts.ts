import type { Context, Transaction } from '../../platform/index.js';
import { startPass } from '../catching-up/passes.js';
import { lockCategories, readRules } from './categoriser.js';

/** A transaction that changes categories or terms. If the widened rules change with them, stored articles follow. */
export function changeConcepts<Result>(
  ctx: Context,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return ctx.transaction(async (tx) => {
    await lockCategories(tx);
    const before = await readRules(tx);
    const result = await change(tx);
    if ((await readRules(tx)).stamp !== before.stamp) await startPass(tx, { step: 'categorise' });
    return result;
  });
}
