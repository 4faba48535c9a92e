import type { Config } from './config.js';
import type { Actor, Context, Transaction } from './context.js';
import type { Database, Queryable } from './database/database.js';
import type { Logger } from './log.js';
import { enqueue, type Job, type Reaction } from './queue/jobs.js';
import type { Vault } from './vault.js';

/** Jobs and commands act as this: whoever can run them holds the database's password already. */
const SYSTEM: Actor = { role: 'ADMIN', userId: null };

export interface ContextParts<Services> {
  config: Config;
  db: Database;
  log: Logger;
  vault: Vault;
  stopping: AbortSignal;
  /** What the stages ask for beyond the base, such as adapters. */
  services: Services;
  jobs: Job<Context & Services>[];
  reactions: Reaction[];
}

/** The system's context. A request's is a copy with another actor. */
export function createContext<Services>(parts: ContextParts<Services>): Context & Services {
  const { services, jobs, reactions, ...base } = parts;
  const sharedStates = new Map<() => unknown, unknown>();
  const jobsOf = (event: string): Job<Context & Services>[] => jobs.filter((job) => job.event === event);

  function withEvents(queryable: Queryable): Transaction {
    const tx: Transaction = {
      ...queryable,
      async emit(event, payload, options) {
        const names = jobsOf(event.name).map((job) => job.name);
        await enqueue(queryable, names, payload, options);
        for (const reaction of reactions) if (reaction.event === event.name) await reaction.run(tx, payload);
      },
    };
    return tx;
  }

  const context: Context = {
    ...base,
    actor: SYSTEM,
    now: () => new Date(),
    transaction: (work) => base.db.transaction((tx) => work(withEvents(tx))),
    async runJobsNow(event, payload) {
      for (const job of jobsOf(event.name)) await job.run(withServices, payload);
    },
    shared<State>(create: () => State): State {
      if (!sharedStates.has(create)) sharedStates.set(create, create());
      return sharedStates.get(create) as State;
    },
  };
  const withServices = { ...context, ...services };
  return withServices;
}
