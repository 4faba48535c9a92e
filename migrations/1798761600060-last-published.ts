import { SqlMigration } from './sql-migration.js';

export class LastPublished1798761600060 extends SqlMigration {
  protected readonly apply = `
    create table last_published (
      article_id bigint primary key references articles on delete cascade,
      revision_id bigint not null unique references revisions on delete cascade
    );
  `;

  protected readonly revert = 'drop table last_published';
}
