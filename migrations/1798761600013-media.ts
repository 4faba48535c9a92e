import { SqlMigration } from './sql-migration.js';

export class Media1798761600013 extends SqlMigration {
  protected readonly apply = `
    alter table sources add keep_images boolean not null default false, add retention jsonb;
    alter table articles add media jsonb not null default '[]';

    create table media (
      hash text primary key,
      type text not null,
      stored_at timestamptz not null,
      bytes bytea not null
    );
    -- Images are compressed already.
    alter table media alter bytes set storage external;

    create table article_media (
      article_id bigint not null references articles on delete cascade,
      hash text not null references media,
      primary key (article_id, hash)
    );
    create index on article_media (hash);

    -- The gathered articles that a written one draws on.
    create table article_uses (
      article_id bigint not null references articles on delete cascade,
      used_id bigint not null references articles on delete cascade,
      primary key (article_id, used_id)
    );
    create index on article_uses (used_id);

    -- What retention must leave. A later stage that holds on to articles or media adds itself to these views.
    create view articles_in_use as
      select article_id from digest_entries union all select used_id from article_uses;
    create view media_in_use as select hash from article_media;
  `;

  protected readonly revert = `
    drop view articles_in_use, media_in_use;
    drop table article_uses, article_media, media;
    alter table articles drop media;
    alter table sources drop keep_images, drop retention;
  `;
}
