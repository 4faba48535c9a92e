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

    -- An article that becomes public arrives a second time, for those who are not staff.
    create table arrivals (
      id bigserial primary key,
      article_id bigint not null references articles on delete cascade,
      is_public boolean not null,
      is_written boolean not null,
      arrived_at timestamptz not null,
      unique (article_id, is_public)
    );
    create index on arrivals (id) where is_written;

    create table subscriptions (
      id bigserial primary key,
      user_id bigint not null references users on delete cascade,
      name text not null,
      filter jsonb not null,
      query text,
      frequency text not null,
      time_zone text not null,
      hour integer not null,
      weekday integer not null,
      paused boolean not null,
      token uuid not null unique,
      covered_through bigint not null,
      next_run_at timestamptz,
      last_sent_at timestamptz,
      created_at timestamptz not null
    );
    create index on subscriptions (user_id);

    -- The key is what keeps a subscription from sending an article twice.
    create table subscription_articles (
      subscription_id bigint not null references subscriptions on delete cascade,
      article_id bigint not null references articles on delete cascade,
      primary key (subscription_id, article_id)
    );
    create index on subscription_articles (article_id);

    create table digest_readers (
      user_id bigint primary key references users on delete cascade,
      token uuid not null unique default gen_random_uuid(),
      opted_out boolean not null default false
    );

    create table digest_mailings (
      digest_id bigint not null references digests on delete cascade,
      user_id bigint not null references users on delete cascade,
      primary key (digest_id, user_id)
    );
    create index on digest_mailings (user_id);

    create table webhooks (
      id bigserial primary key,
      url text not null,
      events text[] not null,
      include_private boolean not null,
      secret text not null,
      disabled_reason text,
      created_at timestamptz not null
    );
  `;

  protected readonly revert = `
    drop table webhooks, digest_mailings, digest_readers, subscription_articles, subscriptions, arrivals, deliveries;
  `;
}
