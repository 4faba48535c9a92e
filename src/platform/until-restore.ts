import type { Context } from './context.js';
import type { Database } from './database/database.js';
import { Refusal } from './refusal.js';

export function overtakenByRestore(): Refusal {
  return new Refusal('CONFLICT', 'The database was restored from a backup while this was under way.');
}

/** For one request, job or timer. After a restore its ids would name other rows, so it loses the database. */
export function databaseUntilRestore(system: Context, db = system.db): Database {
  const { shared } = system;
  return new Proxy(db, {
    get(target, key): unknown {
      if (system.shared !== shared) throw overtakenByRestore();
      return Reflect.get(target, key);
    },
  });
}

export function untilRestore<Ctx extends Context>(system: Ctx): Ctx {
  return { ...system, db: databaseUntilRestore(system) };
}
