import { SqlMigration } from './sql-migration.js';

export class Exchange1798761600011 extends SqlMigration {
  protected readonly apply = `
    create table tasks (
      id bigserial primary key,
      kind text not null,
      status text not null,
      done double precision not null,
      total double precision,
      error text,
      result jsonb,
      state jsonb,
      started_by_id bigint references users on delete set null,
      created_at timestamptz not null,
      finished_at timestamptz
    );
  `;

  protected readonly revert = `
    drop table tasks;
  `;
}
