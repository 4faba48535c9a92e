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

    create or replace view articles_in_use as
      select article_id from digest_entries union all select used_id from article_uses
      union all select article_id from periodical_entries union all select article_id from article_purchases
      union all select credited_id from credits where credited_id is not null
      union all select article_id from orders where status = 'PENDING' and article_id is not null;
  `;

  protected readonly revert = `
    create or replace view articles_in_use as
      select article_id from digest_entries union all select used_id from article_uses
      union all select article_id from periodical_entries union all select article_id from article_purchases
      union all select credited_id from credits where credited_id is not null;
    drop table orders;
  `;
}
