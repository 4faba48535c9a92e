import type { Config } from './config.js';
import type { Database, Queryable } from './database/database.js';
import type { Logger } from './log.js';
import type { Vault } from './vault.js';

export type Role = 'READER' | 'AUTHOR' | 'MODERATOR' | 'ADMIN';

/** Who is asking. An API key or a job has a role but no user; a visitor has neither. */
export interface Actor {
  role: Role | null;
  userId: string | null;
  sessionId?: string;
  apiKeyId?: string;
}

/** Something that has happened. `app/background.ts` says which jobs it starts. */
export interface Event<Payload> {
  name: string;
  /** Never set: it only carries the payload's type. */
  payload?: Payload;
}

export function defineEvent<Payload>(name: string): Event<Payload> {
  return { name };
}

export interface Transaction extends Queryable {
  /** Queues the event's jobs; they exist if and only if the transaction commits. */
  emit<Payload>(event: Event<Payload>, payload: Payload, options?: EmitOptions): Promise<void>;
  /** Emits the event for each of them, with one statement. Their keys must differ. */
  emitEach<Payload>(event: Event<Payload>, emissions: Emission<Payload>[]): Promise<void>;
}

export type Emission<Payload> = EmitOptions & { payload: Payload };

export interface EmitOptions {
  runAt?: Date;
  /** Replaces a waiting job of the same event and key. */
  key?: string;
  /** With `key`: adds nothing while that job is due or running, on any worker. */
  unlessUnderWay?: boolean;
}

/** What every use case is given. */
export interface Context {
  actor: Actor;
  config: Config;
  db: Database;
  log: Logger;
  vault: Vault;
  /** Aborted when the process is shutting down. */
  stopping: AbortSignal;
  now(): Date;
  /**
   * Inside `work`, use only `tx`: the embedded database has one session, so `db` would wait for ever.
   * Fetch and compute first, then write briefly. After a deadlock, `work` runs again.
   */
  transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** Runs an emitted event's jobs here and now, for callers that must answer with the work done. */
  runJobsNow<Payload>(event: Event<Payload>, payload: Payload): Promise<void>;
  /** The one result of `create` that all of this app's requests and jobs share, such as a cache. */
  shared<State>(create: () => State): State;
}

/** Jobs and commands act as this: whoever can run them holds the database's password already. */
export const SYSTEM: Actor = { role: 'ADMIN', userId: null };

/** For work that a request waits for but does not own: it needs no rights of the caller's, and outlives the request. */
export function asSystem<Ctx extends Context>(ctx: Ctx): Ctx {
  return { ...ctx, actor: SYSTEM, db: ctx.db.unsupervised };
}
