import { SqlMigration } from './sql-migration.js';

export class Editorial1798761600008 extends SqlMigration {
  protected readonly apply = `
    alter table articles add slug text;
    -- Every slug that an article has had. In byte order, so that those with one beginning are a range.
    create table article_slugs (
      slug text collate "C" primary key,
      article_id bigint not null references articles on delete cascade
    );
    create index on article_slugs (article_id);

    create table submissions (
      article_id bigint primary key references articles on delete cascade,
      uniqueness double precision not null,
      return_note text
    );
  `;

  protected readonly revert = 'drop table submissions, article_slugs; alter table articles drop slug';
}
