import { SqlMigration } from './sql-migration.js';

export class Analysis1798761600005 extends SqlMigration {
  protected readonly apply = `
    create table categories (
      id bigserial primary key,
      parent_id bigint references categories,
      name text not null,
      rules text[] not null default '{}'
    );
    create trigger categories_changed after insert or update or delete on categories
      for each statement execute function count_small_table_change();
  `;

  protected readonly revert = 'drop table categories';
}
