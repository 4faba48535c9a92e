import { SqlMigration } from './sql-migration.js';

export class Statistics1798761600010 extends SqlMigration {
  protected readonly apply = `
    create table votes (
      article_id bigint not null references articles on delete cascade,
      user_id bigint not null references users on delete cascade,
      stars integer not null check (stars between 1 and 5),
      voted_at timestamptz not null,
      primary key (article_id, user_id)
    );
    create index on votes (voted_at);
    create index on votes (user_id, voted_at);

    create table daily_views (
      article_id bigint not null references articles on delete cascade,
      day date not null,
      direct integer not null,
      referred integer not null,
      primary key (article_id, day)
    );
    create index on daily_views (day);

    -- Deleting a day's salt takes its marks along, and with them any way to tell who read what.
    create table view_salts (
      day date primary key,
      salt uuid not null default gen_random_uuid()
    );
    create table view_marks (
      day date not null references view_salts on delete cascade,
      mark bytea not null,
      primary key (day, mark)
    );

    -- What each author's rating was last computed from.
    create table track_records (
      author_id bigint primary key references users on delete cascade,
      record jsonb not null
    );
    create table rating_history (
      author_id bigint not null references users on delete cascade,
      day date not null,
      rating double precision not null,
      primary key (author_id, day)
    );

    create table readings (
      user_id bigint not null references users on delete cascade,
      article_id bigint not null references articles on delete cascade,
      read_at timestamptz not null,
      primary key (user_id, article_id)
    );
    create index on readings (article_id);

    create table missed_searches (
      day date not null,
      key text not null,
      query text not null,
      searches integer not null,
      primary key (day, key)
    );
    create table digest_suggestions (
      id bigserial primary key,
      kind text not null,
      key text not null,
      title text not null,
      category_id bigint references categories on delete cascade,
      query text,
      count integer not null,
      demand integer not null,
      status text not null,
      digest_id bigint references digests on delete set null,
      created_at timestamptz not null,
      decided_at timestamptz,
      constraint digest_suggestions_once unique (kind, key)
    );

    -- What distribution reads of readers' demand.
    create table topic_demand (
      id bigint primary key,
      demand integer not null,
      category_id bigint references categories on delete cascade,
      article_ids bigint[] not null
    );
    create table digest_demand (
      digest_id bigint primary key references digests on delete cascade,
      demand integer not null
    );
  `;

  protected readonly revert = `
    drop table digest_demand, topic_demand, digest_suggestions, missed_searches, readings;
    drop table rating_history, track_records, view_marks, view_salts, daily_views, votes;
  `;
}
