import { SqlMigration } from './sql-migration.js';

export class Comments1798761600021 extends SqlMigration {
  protected readonly apply = `
    create table comments (
      id bigserial primary key,
      article_id bigint not null references articles on delete cascade,
      parent_id bigint references comments on delete cascade,
      user_id bigint references users on delete set null,
      text text not null,
      fingerprint text,
      status text not null,
      tonality text,
      spam_signals text[] not null,
      deleted boolean not null default false,
      created_at timestamptz not null,
      edited_at timestamptz
    );
    create index on comments (article_id, id);
    create index on comments (parent_id, id);
    create index on comments (user_id, id);
    create index on comments (created_at);
    create index on comments (fingerprint, created_at);
    create index on comments (status, id) where not deleted;

    -- A function, or the planner would charge every comment for a walk that only hidden ones need.
    create function has_readable_reply(comment_id bigint, reader_id bigint, reads_all boolean) returns boolean
    language sql stable as $$
      with recursive below as (
        select id, user_id, status, deleted from comments where parent_id = comment_id
        union all
        select c.id, c.user_id, c.status, c.deleted from comments c join below on c.parent_id = below.id
      )
      select exists (select from below where not deleted and (reads_all or status = 'VISIBLE' or user_id = reader_id))
    $$;

    -- The text is a copy, so that editing or deleting spam does not make the filter forget it.
    create table spam_verdicts (
      id bigserial primary key,
      writer_id bigint not null references users on delete cascade,
      fingerprint text not null unique,
      text text not null,
      is_spam boolean not null
    );
    create index on spam_verdicts (writer_id);
  `;

  protected readonly revert = `
    drop function has_readable_reply;
    drop table spam_verdicts, comments;
  `;
}
