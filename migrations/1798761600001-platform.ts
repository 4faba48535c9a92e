import { SqlMigration } from './sql-migration.js';

export class Platform1798761600001 extends SqlMigration {
  protected readonly apply = `
    create table settings (name text primary key, value jsonb not null);

    create table workers (id text primary key, seen_at timestamptz not null);

    -- Unlogged: these count for minutes, so a crash may empty them.
    create unlogged table attempts (key text primary key, count integer not null, ends_at timestamptz not null);
    create unlogged table host_turns (
      host text primary key,
      started_at timestamptz not null,
      leases timestamptz[] not null
    );

    create table small_tables (version integer not null);
    insert into small_tables values (0);

    create function count_small_table_change() returns trigger language plpgsql as $$
    begin
      update small_tables set version = version + 1;
      return null;
    end $$;
  `;

  protected readonly revert = `
    drop function count_small_table_change;
    drop table small_tables, host_turns, attempts, workers, settings;
  `;
}
