import { SqlMigration } from './sql-migration.js';

export class Articles1798761600003 extends SqlMigration {
  protected readonly apply = `
    create table articles (
      id bigserial primary key,
      source_id bigint,
      author_id bigint references users on delete set null,
      duplicate_of_id bigint references articles on delete set null,
      published_at timestamptz,
      listed_at timestamptz not null,
      created_at timestamptz not null,
      updated_at timestamptz not null,
      content_version integer not null default 1,
      tone_score real,
      is_public boolean not null,
      repeats_public boolean not null default false,
      origin text not null,
      status text not null,
      date_precision text,
      language text,
      tonality text,
      source_ids bigint[] not null default '{}',
      category_ids bigint[] not null default '{}',
      category_lineage_ids bigint[] not null default '{}',
      title text not null,
      url text,
      byline text,
      external_id text,
      authors text[] not null default '{}',
      doi text,
      venue text,
      image_url text,
      pdf_url text,
      enclosures jsonb not null default '[]',
      tags text[] not null default '{}',
      keywords text[] not null default '{}',
      price jsonb,
      paywall_teaser jsonb,
      summary text,
      html text not null,
      text text not null,
      constraint articles_status_fits check (
        (origin = 'GATHERED') = (status = 'GATHERED')
        and (origin = 'GATHERED' or is_public = (status = 'PUBLISHED'))
      )
    );

    -- The default compression takes longer than all the rest of storing. PostgreSQL may be built without LZ4.
    do $$ begin
      alter table articles alter html set compression lz4, alter text set compression lz4;
    exception when feature_not_supported then null;
    end $$;

    create index articles_newest on articles (listed_at, id);
    create index articles_newest_public on articles (listed_at, id) where is_public and not repeats_public;
    create index articles_written on articles (listed_at, id) where status <> 'GATHERED';
    create index articles_by_arrival on articles (greatest(created_at, listed_at));
    create index articles_by_source on articles using gin (source_ids);
    create index articles_by_category on articles using gin (category_lineage_ids);
    create index articles_by_author on articles (author_id, listed_at, id) where author_id is not null;
    create index articles_copies on articles (duplicate_of_id) where duplicate_of_id is not null;

    create table article_purchases (
      user_id bigint not null references users on delete cascade,
      article_id bigint not null references articles on delete cascade,
      primary key (article_id, user_id)
    );

    -- Each category's articles in list order, which an index on an array cannot give.
    create table category_listings (
      category_id bigint not null,
      listed_at timestamptz not null,
      article_id bigint not null,
      primary key (category_id, listed_at, article_id)
    );
    create function relist_article() returns trigger language plpgsql set enable_seqscan = off as $$
    begin
      if old.category_lineage_ids <> '{}' then
        delete from category_listings
        where category_id = any(old.category_lineage_ids) and listed_at = old.listed_at and article_id = old.id;
      end if;
      insert into category_listings select unnest(new.category_lineage_ids), new.listed_at, new.id;
      return null;
    end $$;
    create trigger article_listed after insert on articles for each row
      when (new.category_lineage_ids <> '{}') execute function relist_article();
    create trigger article_relisted after update on articles for each row
      when ((old.category_lineage_ids, old.listed_at) <> (new.category_lineage_ids, new.listed_at))
      execute function relist_article();
    create trigger article_unlisted after delete on articles for each row
      when (old.category_lineage_ids <> '{}') execute function relist_article();
  `;

  protected readonly revert =
    'drop table article_purchases, category_listings, articles; drop function relist_article';
}
