import { SqlMigration } from './sql-migration.js';

export class Periodicals1798761600014 extends SqlMigration {
  protected readonly apply = `
    alter table digest_plans add makes text not null default 'DIGEST';

    create table periodicals (
      id bigserial primary key,
      uuid uuid not null,
      title text not null,
      date text not null,
      time_zone text not null,
      is_public boolean not null,
      price jsonb,
      is_ready boolean not null,
      created_at timestamptz not null
    );
    create index periodicals_by_date on periodicals (date, id);

    create table periodical_entries (
      periodical_id bigint not null references periodicals on delete cascade,
      article_id bigint not null references articles on delete cascade,
      position integer not null,
      annotation text,
      primary key (periodical_id, article_id)
    );
    create index on periodical_entries (article_id);

    create table periodical_purchases (
      user_id bigint not null references users on delete cascade,
      periodical_id bigint not null references periodicals on delete cascade,
      primary key (periodical_id, user_id)
    );

    create table periodical_images (
      periodical_id bigint not null references periodicals on delete cascade,
      hash text not null references media,
      image jsonb not null
    );
    create index on periodical_images (periodical_id);
    create index on periodical_images (hash);

    create or replace view articles_in_use as
      select article_id from digest_entries union all select used_id from article_uses
      union all select article_id from periodical_entries union all select article_id from article_purchases
      union all select credited_id from credits where credited_id is not null;
    create or replace view media_in_use as
      select hash from article_media union all select hash from periodical_images
      union all select hash from revision_images union all select hash from uploaded_images;
  `;

  protected readonly revert = `
    create or replace view articles_in_use as
      select article_id from digest_entries union all select used_id from article_uses;
    create or replace view media_in_use as select hash from article_media;
    drop table periodical_purchases, periodical_images, periodical_entries, periodicals;
    alter table digest_plans drop makes;
  `;
}
