import { MigrationExecutor } from 'typeorm';
import { Refusal } from '../refusal.js';
import { takeLock, type Database, type Queryable } from './database.js';

/** Brings the tables up to date. Processes that start together take turns, and wait for a restore. */
export async function migrate(db: Database, tx: Queryable): Promise<void> {
  await takeLock(tx, 'migrations');
  const executor = new MigrationExecutor(db.dataSource, tx.manager.queryRunner);
  const known = new Set(db.dataSource.migrations.map((migration) => migration.constructor.name));
  const executed = await executor.getExecutedMigrations();
  const unknown = executed.find(({ name }) => !known.has(name));
  if (unknown) {
    throw new Refusal(
      'CONFLICT',
      `The database was written by a newer Gleaner (it has the migration ${unknown.name}). Upgrade the program.`,
    );
  }
  if (executed.length < known.size) await executor.executePendingMigrations();
}
