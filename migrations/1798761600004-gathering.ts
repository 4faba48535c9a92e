import { SqlMigration } from './sql-migration.js';

const RUNS_KEPT = 100;

export class Gathering1798761600004 extends SqlMigration {
  protected readonly apply = `
    create table proxies (
      id bigserial primary key,
      name text not null,
      protocol text not null,
      host text not null,
      port integer not null,
      username text,
      sealed_password text
    );

    create table sources (
      id bigserial primary key,
      adapter text not null,
      name text not null,
      is_named boolean not null,
      is_public boolean not null,
      proxy_id bigint references proxies,
      url text not null,
      added_url text not null,
      config jsonb not null,
      memory text not null,
      sealed text,
      rules jsonb not null,
      revision integer not null default 1,
      schedule text not null,
      paused boolean not null default false,
      next_run_at timestamptz not null,
      retry_at timestamptz,
      run_count integer not null default 0,
      last_run_at timestamptz,
      last_error text,
      failures integer not null default 0,
      failing_since timestamptz,
      alerted boolean not null default false,
      last_new_item_at timestamptz,
      quiet_after_days integer not null,
      quiet_at timestamptz not null,
      created_at timestamptz not null
    );
    create index sources_by_url on sources using hash (url);
    create index sources_by_added_url on sources using hash (added_url);
    create index sources_due on sources (next_run_at) where not paused;
    create trigger sources_changed after insert or delete or update of name, is_public on sources
      for each statement execute function count_small_table_change();

    create table source_runs (
      id bigserial primary key,
      source_id bigint not null references sources on delete cascade,
      number integer not null,
      started_at timestamptz not null,
      finished_at timestamptz not null,
      error text,
      fault text,
      found integer not null,
      updated integer not null,
      unchanged integer not null,
      repeated integer not null,
      rejected integer not null,
      stored_ids bigint[] not null,
      skipped jsonb not null,
      unique (source_id, number)
    );
    -- In the statement that adds runs, this would keep the plan made for an empty table, and scan it all.
    create function drop_oldest_run() returns trigger language plpgsql set enable_seqscan = off as $$
    begin
      delete from source_runs where source_id = new.source_id and number = new.number - ${RUNS_KEPT};
      return null;
    end $$;
    create trigger run_added after insert on source_runs for each row
      when (new.number > ${RUNS_KEPT}) execute function drop_oldest_run();

    create table sightings (
      id bigserial primary key,
      source_id bigint,
      article_id bigint references articles on delete set null,
      fingerprint bigint not null,
      id_key bigint,
      url_key bigint,
      doi_key bigint,
      arxiv_key bigint,
      work_key bigint,
      families text not null,
      is_scholarly boolean not null,
      borrowed text[],
      title_key bigint not null,
      text_key bigint,
      dated_at double precision,
      carrier text not null,
      title_sketch text not null,
      text_sketch text not null,
      own_version jsonb
    );
    create index sightings_by_fingerprint on sightings (fingerprint);
    create index sightings_by_id_key on sightings (id_key, id) where id_key is not null;
    create index sightings_by_url_key on sightings (url_key, id) where url_key is not null;
    create index sightings_by_doi_key on sightings (doi_key, id) where doi_key is not null;
    create index sightings_by_arxiv_key on sightings (arxiv_key, id) where arxiv_key is not null;
    create index sightings_by_work_key on sightings (work_key, id) where work_key is not null;
    create index sightings_by_title_key on sightings (title_key, id);
    create index sightings_by_article on sightings (article_id);
    create index sightings_by_source on sightings (source_id);
  `;

  protected readonly revert =
    'drop table sightings, source_runs, sources, proxies; drop function drop_oldest_run';
}
