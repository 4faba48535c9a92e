import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setLaterTables } from '../articles/index.js';
import { phrasesOfConcepts, runPipeline } from '../pipeline/index.js';
import type { Config } from '../platform/config.js';
import { createContext } from '../platform/create-context.js';
import { Database } from '../platform/database/database.js';
import { migrate } from '../platform/database/migrate.js';
import { createDataSource, locateDatabase } from '../platform/database/open.js';
import { messageOf, Stopping, takeLease } from '../platform/index.js';
import { createLogger } from '../platform/log.js';
import { installQueue } from '../platform/queue/worker.js';
import { loadSecretKeys } from '../platform/secret-keys.js';
import { ConnectionPool } from './connections.js';
import { databaseLayout } from './database-layout.js';
import { erasers } from './erasers.js';
import { jobs, reactions, type AppContext } from './background.js';
import { LATER_TABLES } from './later-tables.js';
import { containStrayErrors, loadAdapters } from './plugins.js';
import { SharedHostGate } from './shared-host-gate.js';

export interface App {
  ctx: AppContext;
  /** Adds a step to `close`. The last one added runs first. */
  onClose(step: () => unknown): void;
  /** Adds a step that stops taking work and waits for what is under way. These run together, before the others. */
  onDrain(step: () => unknown): void;
  /** Work under way has `graceMs` to finish, and is then told to stop through `ctx.stopping`. */
  close(graceMs?: number): Promise<void>;
}

export interface AppOptions {
  /** For servers, workers and commands that write: `gleaner restore` refuses to run beside them. */
  preventsRestore?: boolean;
}

/** Connects to the database, migrates it and wires the stages together. It neither listens nor runs jobs. */
export async function openApp(config: Config, { preventsRestore }: AppOptions = {}): Promise<App> {
  setLaterTables(LATER_TABLES);
  const log = createLogger(config.logLevel);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const closingSteps: (() => unknown)[] = [];
  const onClose = (step: () => unknown): void => void closingSteps.unshift(step);
  const drainingSteps: (() => unknown)[] = [];

  async function close(graceMs = 0): Promise<void> {
    const stop = (): void => stopping.abort(new Stopping());
    const impatience = setTimeout(stop, graceMs);
    await Promise.all(drainingSteps.splice(0).map((step) => step()));
    clearTimeout(impatience);
    stop();
    for (const step of closingSteps.splice(0)) await step();
  }

  try {
    const adapters = await loadAdapters(config.plugins);
    onClose(containStrayErrors(config.plugins, log));
    const address = await locateDatabase(config);
    onClose(() => address.close());
    const dataSource = await createDataSource(address, databaseLayout)
      .initialize()
      .catch((cause: unknown) => {
        const database = config.databaseUrl ? 'the database in DATABASE_URL' : 'the embedded database';
        throw new Error(`Cannot connect to ${database}: ${messageOf(cause)}`, { cause });
      });
    onClose(() => dataSource.destroy());
    const db = new Database(dataSource, log);
    await db.transaction((tx) => migrate(db, tx));
    await installQueue({ db, log, stopping: stopping.signal });
    // Before anything is read into memory: a restore either sees this lease, or has ended by the time it is given.
    const lease = preventsRestore ? await takeLease({ db, log }, `running ${randomUUID()}`) : null;
    onClose(() => lease?.release());
    const { vault } = await db.transaction((tx) => loadSecretKeys(config, tx));

    const connections = new ConnectionPool(config, new SharedHostGate({ db, log }));
    onClose(() => connections.close());
    const services = { adapters, phrasesOfConcepts, runPipeline, connections, erasers };
    return {
      ctx: createContext({ config, db, log, vault, stopping: stopping.signal, services, jobs, reactions }),
      onClose,
      onDrain: (step) => void drainingSteps.push(step),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
