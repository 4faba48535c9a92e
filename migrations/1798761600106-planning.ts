import { SqlMigration } from './sql-migration.js';

export class Planning1798761600106 extends SqlMigration {
  protected readonly apply = `
    -- How far the process's clock is ahead of the database's.
    alter table workers add clock_lead_seconds double precision not null default 0;

    -- What a plan has used. Times cannot tell, because a clock can be set back.
    create table plan_articles (
      plan_id bigint not null references digest_plans on delete cascade,
      article_id bigint not null references articles on delete cascade,
      primary key (plan_id, article_id)
    );
    create index on plan_articles (article_id);

    insert into plan_articles
      select p.id, a.id from digest_plans p join articles a on a.id = any(p.recent_article_ids)
      union
      select d.plan_id, e.article_id from digests d join digest_entries e on e.digest_id = d.id
      where d.plan_id is not null;
    alter table digest_plans drop recent_article_ids;
  `;

  protected readonly revert = `
    alter table digest_plans add recent_article_ids bigint[] not null default '{}';
    update digest_plans p set recent_article_ids = array(
      select a.id from plan_articles used join articles a on a.id = used.article_id
      where used.plan_id = p.id and a.created_at >= p.covered_until - interval '1 hour');
    drop table plan_articles;
    alter table workers drop clock_lead_seconds;
  `;
}
