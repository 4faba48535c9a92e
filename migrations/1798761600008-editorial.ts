import { SqlMigration } from './sql-migration.js';

export class Editorial1798761600008 extends SqlMigration {
  protected readonly apply = `
    create table submissions (
      article_id bigint primary key references articles on delete cascade,
      uniqueness double precision not null,
      return_note text
    );
  `;

  protected readonly revert = 'drop table submissions';
}
