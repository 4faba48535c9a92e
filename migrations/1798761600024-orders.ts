import { SqlMigration } from './sql-migration.js';

export class Orders1798761600024 extends SqlMigration {
  protected readonly apply = `
    create table orders (
      id bigserial primary key,
      user_id bigint references users on delete set null,
      article_id bigint references articles on delete set null,
      periodical_id bigint references periodicals on delete set null,
      title text not null,
      amount integer not null,
      currency text not null,
      method text not null,
      status text not null,
      reference text unique,
      checkout_url text,
      created_at timestamptz not null,
      paid_at timestamptz,
      mailed_at timestamptz
    );
    create index on orders (user_id);
    create index on orders (article_id);
    create index on orders (status);
  `;

  protected readonly revert = 'drop table orders';
}
