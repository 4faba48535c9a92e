import type { Config } from './config.js';
import { SYSTEM, type Context, type Transaction } from './context.js';
import type { Database, Queryable } from './database/database.js';
import type { Logger } from './log.js';
import { enqueue, type Job, type Reaction } from './queue/jobs.js';
import { listening } from './site-url.js';
import { overtakenByRestore, untilRestore } from './until-restore.js';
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

  // An era lasts until a restore. A copy of the context stays in the era in which it was made.
  function newEra(): Pick<Context, 'transaction' | 'shared'> {
    const states = new Map<() => unknown, unknown>();
    function shared<State>(create: () => State): State {
      if (!states.has(create)) states.set(create, create());
      return states.get(create) as State;
    }
    return {
      shared,
      async transaction(this: Context, work) {
        return this.db.transaction(async (tx) => {
          const result = await work(withEvents(tx));
          if (withServices.shared !== shared) throw overtakenByRestore();
          return result;
        });
      },
    };
  }

  const context: Context = {
    ...base,
    ...newEra(),
    actor: SYSTEM,
    now: () => new Date(),
    async runJobsNow(event, payload) {
      for (const job of jobsOf(event.name)) await job.run(untilRestore(withServices), payload);
    },
    startAfresh() {
      const address = withServices.shared(listening);
      Object.assign(withServices, newEra());
      Object.assign(withServices.shared(listening), address);
    },
  };
  const withServices = { ...context, ...services };
  return withServices;
}
