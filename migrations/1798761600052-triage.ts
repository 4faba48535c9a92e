import { SqlMigration } from './sql-migration.js';

export class Triage1798761600052 extends SqlMigration {
  protected readonly apply = `
    create table triaged_articles (article_id bigint primary key references articles on delete cascade);
  `;

  protected readonly revert = 'drop table triaged_articles';
}
