import { SqlMigration } from './sql-migration.js';

export class Digests1798761600006 extends SqlMigration {
  protected readonly apply = `
    create table digest_plans (
      id bigserial primary key,
      title text not null,
      schedule text not null,
      time_zone text not null,
      filter jsonb not null,
      paused boolean not null,
      next_run_at timestamptz not null,
      covered_until timestamptz,
      recent_article_ids bigint[] not null default '{}',
      created_at timestamptz not null
    );

    create table digests (
      id bigserial primary key,
      uuid uuid not null,
      title text not null,
      category_id bigint references categories on delete set null,
      plan_id bigint references digest_plans on delete set null,
      period_start timestamptz,
      period_end timestamptz,
      created_at timestamptz not null,
      updated_at timestamptz not null
    );

    create table digest_entries (
      digest_id bigint not null references digests on delete cascade,
      article_id bigint not null references articles on delete cascade,
      position integer not null,
      -- A moderator's own words. Null follows the article's summary.
      annotation text,
      primary key (digest_id, article_id)
    );
    create index on digest_entries (article_id);
  `;

  protected readonly revert = 'drop table digest_entries, digests, digest_plans';
}
