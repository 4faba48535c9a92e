import { SqlMigration } from './sql-migration.js';

export class Notices1798761600020 extends SqlMigration {
  protected readonly apply = `
    create table notices (
      id bigserial primary key,
      user_id bigint not null references users on delete cascade,
      article_id bigint references articles on delete set null,
      assignment_id bigint references assignments on delete set null,
      created_at timestamptz not null,
      read_at timestamptz,
      kind text not null,
      subject text not null,
      note text
    );
    create index notices_by_user on notices (user_id, id);
    create index notices_by_article on notices (article_id) where article_id is not null;
    create index notices_by_assignment on notices (assignment_id) where assignment_id is not null;

    -- Its ids refer to nothing: an entry outlives the account, the key and the subject.
    create table audit_entries (
      id bigserial primary key,
      created_at timestamptz not null,
      user_id bigint,
      api_key_id bigint,
      subject_id bigint,
      role text,
      channel text not null,
      action text not null,
      outcome text not null,
      details jsonb not null
    );
    create index audit_entries_by_user on audit_entries (user_id, id);
    create index audit_entries_by_subject on audit_entries (subject_id, id);
  `;

  protected readonly revert = 'drop table audit_entries, notices';
}
