import { SqlMigration } from './sql-migration.js';

export class Leases1798761600111 extends SqlMigration {
  protected readonly apply = `
    -- Unlogged, so that taking a lease waits for no disk. After a crash, living holders write theirs again.
    create unlogged table leases (
      name text primary key,
      token uuid not null,
      holder text not null,
      renewed_at timestamptz not null,
      holder_time timestamptz not null
    );
  `;

  protected readonly revert = `
    drop table leases;
  `;
}
