import { SqlMigration } from './sql-migration.js';

export class Delivery1798761600022 extends SqlMigration {
  protected readonly apply = `
    create table deliveries (
      id bigserial primary key,
      uuid uuid not null,
      kind text not null,
      recipient text not null,
      user_id bigint references users on delete cascade,
      subject text not null,
      content json,
      is_confidential boolean not null,
      status text not null,
      tries integer not null default 0,
      attempts jsonb not null default '[]',
      next_attempt_at timestamptz,
      created_at timestamptz not null
    );
    create index on deliveries (user_id);
    create index deliveries_due on deliveries (kind, next_attempt_at, id) where status = 'PENDING';
  `;

  protected readonly revert = `
    drop table deliveries;
  `;
}
