import { SqlMigration } from './sql-migration.js';

export class Analysis1798761600005 extends SqlMigration {
  protected readonly apply = `
    create table categories (
      id bigserial primary key,
      parent_id bigint references categories,
      name text not null,
      rules text[] not null default '{}'
    );
    create trigger categories_changed after insert or update or delete on categories
      for each statement execute function count_small_table_change();

    -- The categories and all their ancestors.
    create function category_lineage(ids bigint[]) returns bigint[] language plpgsql stable as $$
    begin
      if ids = '{}' then return ids; end if;
      return array(
        with recursive lineage (id) as (
          select unnest(ids)
          union select (select parent_id from categories where id = lineage.id) from lineage
        )
        select id from lineage where id is not null order by id
      );
    end $$;

    create table category_corrections (
      article_id bigint primary key references articles on delete cascade,
      category_ids bigint[] not null
    );

    create table category_guesses (
      article_id bigint primary key references articles on delete cascade,
      is_doubtful boolean not null,
      guesses jsonb not null
    );
    create index category_review_queue on category_guesses (article_id) where is_doubtful;

    create table category_model (
      is_the_one boolean primary key default true check (is_the_one),
      stamp text not null default '',
      labels integer not null default 0,
      categories jsonb not null default '[]',
      features bytea not null default '',
      weights bytea not null default ''
    );

    create table stop_words (language text, word text, primary key (language, word));
    create table dictionary_terms (
      id bigserial primary key,
      name text not null,
      variants text[] not null,
      spelling_keys text[] not null
    );
    create index dictionary_terms_by_spelling on dictionary_terms using gin (spelling_keys);
    create trigger stop_words_changed after insert or update or delete on stop_words
      for each statement execute function count_small_table_change();
    create trigger dictionary_changed after insert or update or delete on dictionary_terms
      for each statement execute function count_small_table_change();

    create table article_analyses (
      article_id bigint primary key references articles on delete cascade,
      written_at timestamptz not null,
      content_version integer not null,
      analysis_version integer not null,
      is_linked boolean not null default false,
      fingerprints integer[] not null,
      title_words bytea not null,
      body_words bytea not null
    );
    -- Hashes do not compress.
    alter table article_analyses alter fingerprints set storage external, alter body_words set storage external;

    -- A foreign key would cost a check for each row and a second index; the trigger cleans up instead.
    create table fingerprints (
      article_id bigint not null,
      hash integer not null,
      primary key (hash, article_id)
    );
    create function forget_fingerprints() returns trigger language plpgsql set enable_seqscan = off as $$
    begin
      delete from fingerprints where hash = any(old.fingerprints) and article_id = old.article_id;
      return null;
    end $$;
    create trigger analysis_deleted after delete on article_analyses
      for each row execute function forget_fingerprints();

    create table term_frequencies (term integer primary key, articles integer not null) with (fillfactor = 70);
  `;

  protected readonly revert = `
    drop table category_guesses, category_model, stop_words, dictionary_terms;
    drop table term_frequencies, fingerprints, article_analyses, category_corrections, categories;
    drop function forget_fingerprints, category_lineage;
  `;
}
