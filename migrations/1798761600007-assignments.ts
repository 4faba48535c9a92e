import { SqlMigration } from './sql-migration.js';

export class Assignments1798761600007 extends SqlMigration {
  protected readonly apply = `
    -- An author with no row, or a null, has the default.
    create table author_profiles (
      user_id bigint primary key references users on delete cascade,
      capacity integer,
      category_ids bigint[] not null default '{}',
      rating double precision,
      times_passed_over integer not null default 0
    );

    create table assignments (
      id bigserial primary key,
      digest_id bigint not null references digests on delete cascade,
      author_id bigint not null references users on delete cascade,
      status text not null,
      reason text not null,
      created_at timestamptz not null,
      due_at timestamptz not null,
      closed_at timestamptz
    );
    create index on assignments (digest_id);
    create index on assignments (author_id);
    create unique index assignments_one_per_digest on assignments (digest_id)
      where status in ('OFFERED', 'ACCEPTED', 'COMPLETED');

    -- Written up by an author who has since deleted their account.
    create table finished_digests (digest_id bigint primary key references digests on delete cascade);

    create table assignment_articles (
      article_id bigint primary key references articles on delete cascade,
      assignment_id bigint not null references assignments on delete cascade
    );
    create index on assignment_articles (assignment_id);
  `;

  protected readonly revert = `
    delete from settings where name = 'distribution';
    drop table assignment_articles, finished_digests, assignments, author_profiles;
  `;
}
