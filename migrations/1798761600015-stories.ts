import { SqlMigration } from './sql-migration.js';

export class Stories1798761600015 extends SqlMigration {
  protected readonly apply = `
    -- What a moderator said of two articles, stored both ways round.
    create table copy_corrections (
      article_id bigint not null references articles on delete cascade,
      other_id bigint not null references articles on delete cascade,
      is_copy boolean not null,
      primary key (article_id, other_id)
    );
    create index on copy_corrections (other_id);

    alter table submissions
      add content_version integer not null default 0,
      add overlapping jsonb not null default '[]',
      add own_shingles integer[] not null default '{}';

    -- Only what clustering needs. What a story shows depends on who asks, and comes from its articles.
    create table stories (
      id bigserial primary key,
      merged_into_id bigint,
      day double precision not null,
      fullness double precision not null,
      reports integer not null,
      terms bytea not null,
      names bytea not null,
      opening bytea not null
    );
    create index on stories (merged_into_id) where merged_into_id is not null;

    create table story_terms (
      term integer not null,
      period integer not null,
      story_id bigint not null,
      primary key (term, period, story_id)
    );

    alter table article_analyses
      add story_terms bytea not null default '',
      add story_names bytea not null default '';
    alter table articles add story_id bigint, add story_version integer;
    create index articles_by_story on articles (story_id, listed_at, id) where story_id is not null;
    -- Whatever counts many articles reads this alone, which is a thirtieth of the table.
    create index articles_facts on articles (id) include (
      listed_at, created_at, story_id, duplicate_of_id, content_version,
      is_public, repeats_public, status, language, tonality, price
    );

    alter table digest_entries add stands_for_story boolean not null default false;
  `;

  protected readonly revert = `
    alter table digest_entries drop stands_for_story;
    alter table articles drop story_id, drop story_version;
    alter table article_analyses drop story_terms, drop story_names;
    alter table submissions drop content_version, drop overlapping, drop own_shingles;
    drop table story_terms, stories, copy_corrections;
  `;
}
