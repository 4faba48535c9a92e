import type { Context } from './context.js';
import { Refusal } from './refusal.js';

export function overtakenByRestore(): Refusal {
  return new Refusal('CONFLICT', 'The database was restored from a backup while this was under way.');
}

/** The context for one job or timer. After a restore its ids would name other rows, so it loses the database. */
export function untilRestore<Ctx extends Context>(system: Ctx): Ctx {
  const { shared } = system;
  const db = new Proxy(system.db, {
    get(target, key): unknown {
      if (system.shared !== shared) throw overtakenByRestore();
      return Reflect.get(target, key);
    },
  });
  return { ...system, db };
}
