import { SqlMigration } from './sql-migration.js';

export class Crawling1798761600012 extends SqlMigration {
  protected readonly apply = `
    create table ledger_entries (
      source_id bigint not null references sources on delete cascade,
      url_key bigint not null,
      place bigserial,
      revision integer not null,
      note text not null,
      rank integer,
      due_at timestamptz,
      asked_at timestamptz not null,
      primary key (source_id, url_key)
    );
    create index ledger_queue on ledger_entries (source_id, rank, place) where due_at is not null;

    create table crawls (
      source_id bigint primary key references sources on delete cascade,
      alive_at timestamptz not null
    );

    create table story_links (
      source_id bigint not null references sources on delete cascade,
      url_key bigint not null,
      article_id bigint not null references articles on delete cascade,
      teaser jsonb,
      related jsonb not null,
      primary key (source_id, url_key)
    );
    create index story_links_by_article on story_links (article_id);

    create table front_pages (
      source_id bigint not null references sources on delete cascade,
      day date not null,
      url_key bigint not null,
      title text,
      read_at timestamptz not null,
      teasers jsonb not null,
      primary key (source_id, day, url_key)
    );
  `;

  protected readonly revert = 'drop table front_pages, story_links, crawls, ledger_entries';
}
