import { SqlMigration } from './sql-migration.js';

export class Topics1798761600018 extends SqlMigration {
  protected readonly apply = `
    create table topics (
      id bigserial primary key,
      owner_id bigint not null references users on delete cascade,
      words text not null,
      model jsonb not null,
      revision integer not null,
      learnt_revision integer not null,
      created_at timestamptz not null
    );
    create index topics_by_owner on topics (owner_id);

    create table topic_judgments (
      topic_id bigint references topics on delete cascade,
      article_id bigint references articles on delete cascade,
      is_relevant boolean not null,
      primary key (topic_id, article_id)
    );
    create index on topic_judgments (article_id);

    create table topic_matches (
      topic_id bigint references topics on delete cascade,
      article_id bigint references articles on delete cascade,
      score integer not null,
      is_firm boolean not null,
      primary key (topic_id, article_id)
    );
    create index on topic_matches (article_id);
    create index on topic_matches (topic_id, is_firm, score, article_id);

    create table topic_crawlers (
      source_id bigint primary key references sources on delete cascade,
      topic_id bigint not null references topics on delete cascade
    );
    create index on topic_crawlers (topic_id);

    -- What a topic stands for in a filter. The owner's word outranks the model's.
    create view topic_articles as
      select topic_id, article_id from topic_judgments where is_relevant
      union all
      select topic_id, article_id from topic_matches m where is_firm and not exists (
        select from topic_judgments j where j.topic_id = m.topic_id and j.article_id = m.article_id);
  `;

  protected readonly revert = `
    drop view topic_articles;
    drop table topic_crawlers, topic_matches, topic_judgments, topics;
  `;
}
