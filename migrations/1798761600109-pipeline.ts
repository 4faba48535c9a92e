import { SqlMigration } from './sql-migration.js';

export class Pipeline1798761600109 extends SqlMigration {
  protected readonly apply = `
    -- No foreign key: a row whose article is gone passes through the steps like any other, and ends.
    create table stale_articles (
      article_id bigint primary key,
      steps text[] not null,
      mark bigserial,
      lease text,
      failures integer not null default 0,
      failed_at timestamptz,
      last_error text
    ) with (fillfactor = 30);

    create table passes (
      id text primary key,
      scope jsonb not null,
      below_id bigint,
      done integer not null default 0,
      restarts integer not null default 0
    );

    -- Many queued jobs stand for work that is done, so what is left is found from the articles.
    insert into stale_articles (article_id, steps)
      select a.id, case
        when (n.content_version = a.content_version and n.analysis_version = 1) is not true
          then '{analyse,link copies,place in story,index,match topics,announce}'
        when not n.is_linked or a.status in ('GATHERED', 'PUBLISHED') and a.story_version is distinct from a.content_version
          then '{link copies,place in story,index,match topics,announce}'
        when (select count(*) from search_entries e
              where e.article_id = a.id and e.content_version = a.content_version
                and (not e.is_teaser or e.teaser = a.paywall_teaser ->> 'text')) < 1 + (a.price is not null)::int
          then '{index,match topics,announce}'
        else '{}' end::text[]
      from articles a left join article_analyses n on n.article_id = a.id;
    delete from stale_articles where steps = '{}';

    insert into passes (id, scope, below_id)
      select 'categorise', '{"step": "categorise"}'::jsonb, (value ->> 'belowId')::bigint
      from settings where name = 'recategorising' and jsonb_typeof(value) = 'object'
      union all
      select 'annotate', '{"step": "annotate", "entryIds": null}', stale_below_id from gazetteer_state where stale_below_id > 0
      union all
      select id::text,
        state - 'afterId' - 'lastId' || jsonb_build_object('step', case kind when 'REANALYSIS' then 'analyse' else 'index' end),
        (state ->> 'lastId')::bigint + 1
      from tasks where kind in ('REANALYSIS', 'SEARCH_REBUILD') and finished_at is null;
    delete from settings where name = 'recategorising';

    -- Topics and arrivals leave no trace when nothing matches, so they are tried for every article that a job names.
    -- One that has arrived does not arrive twice.
    do $$
    declare
      replaced text[] := array['analyse articles', 'index articles', 'match topics', 'record arrivals',
        'recategorise articles', 'annotate articles again', 'analyse articles again', 'rebuild search index'];
    begin
      if to_regclass('graphile_worker.jobs') is null then return; end if;
      perform graphile_worker.force_unlock_workers(array(
        select locked_by from graphile_worker.jobs where task_identifier = any(replaced)));
      insert into stale_articles (article_id, steps)
        select distinct article_id::bigint, '{match topics,announce}'::text[]
        from graphile_worker.complete_jobs(array(select id from graphile_worker.jobs where task_identifier = any(replaced))),
          json_array_elements_text(payload -> 'articleIds') as article_id
        on conflict do nothing;
    end $$;

    alter table article_analyses drop analysis_version, drop is_linked;
    alter table gazetteer_state drop stale_below_id, drop changed_ids;
  `;

  protected readonly revert = `
    alter table gazetteer_state add stale_below_id bigint not null default 0, add changed_ids bigint[] not null default '{}';
    alter table article_analyses add analysis_version integer not null default 1, add is_linked boolean not null default true;
    drop table passes, stale_articles;
  `;
}
