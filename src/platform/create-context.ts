import type { Config } from './config.js';
import { SYSTEM, type Context, type Transaction } from './context.js';
import type { Database, Queryable } from './database/database.js';
import type { Logger } from './log.js';
import { enqueue, type Job, type Reaction } from './queue/jobs.js';
import type { Vault } from './vault.js';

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
  const jobsOf = (event: string): Job<Context & Services>[] => jobs.filter((job) => job.event === event);

  function withEvents(queryable: Queryable): Transaction {
    const tx: Transaction = {
      ...queryable,
      emit: (event, payload, options) => tx.emitEach(event, [{ ...options, payload }]),
      async emitEach(event, emissions) {
        const names = jobsOf(event.name).map((job) => job.name);
        await enqueue(queryable, names, emissions);
        for (const reaction of reactions.filter((reaction) => reaction.event === event.name)) {
          for (const { payload } of emissions) await reaction.run(tx, payload);
        }
      },
    };
    return tx;
  }

  const states = new Map<() => unknown, unknown>();
  const context: Context = {
    ...base,
    shared<State>(create: () => State): State {
      if (!states.has(create)) states.set(create, create());
      return states.get(create) as State;
    },
    transaction(work) {
      return this.db.transaction((tx) => work(withEvents(tx)));
    },
    actor: SYSTEM,
    now: () => new Date(),
    async runJobsNow(event, payload) {
      for (const job of jobsOf(event.name)) await job.run(withServices, payload);
    },
  };
  const withServices = { ...context, ...services };
  return withServices;
}
