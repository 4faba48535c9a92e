import { SqlMigration } from './sql-migration.js';

export class Ontology1798761600036 extends SqlMigration {
  protected readonly apply = `
    -- What an imported ontology says of a category or a term, beyond what those hold themselves.
    create table category_concepts (
      id bigint primary key references categories on delete cascade,
      uri text,
      labels jsonb not null,
      other_parent_ids bigint[] not null
    );
    create trigger category_concepts_changed after insert or update or delete on category_concepts
      for each statement execute function count_small_table_change();
    create table term_concepts (
      id bigint primary key references dictionary_terms on delete cascade,
      uri text,
      labels jsonb not null
    );
  `;

  protected readonly revert = 'drop table term_concepts, category_concepts';
}
