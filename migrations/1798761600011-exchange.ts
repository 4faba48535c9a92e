import { SqlMigration } from './sql-migration.js';

export class Exchange1798761600011 extends SqlMigration {
  protected readonly apply = `
    create table tasks (
      id bigserial primary key,
      kind text not null,
      status text not null,
      done double precision not null,
      total double precision,
      error text,
      result jsonb,
      state jsonb,
      started_by_id bigint references users on delete set null,
      created_at timestamptz not null,
      finished_at timestamptz
    );

    create table upload_chunks (
      upload_id uuid not null,
      position integer not null,
      bytes bytea not null,
      created_at timestamptz not null,
      primary key (upload_id, position)
    );
    -- They are read once and deleted, which does not repay compressing them.
    alter table upload_chunks alter bytes set storage external;

    create table source_categories (
      source_id bigint not null references sources on delete cascade,
      category_id bigint not null references categories on delete cascade,
      primary key (source_id, category_id)
    );

    -- The given categories, followed by those of the sources.
    create function with_source_categories(ids bigint[], sources bigint[]) returns bigint[]
    language plpgsql stable strict as $$
    begin
      if sources = '{}' then return ids; end if;
      return ids || array(
        select distinct category_id from source_categories
        where source_id = any(sources) and category_id <> all(ids) order by 1
      );
    end $$;
  `;

  protected readonly revert = `
    drop function with_source_categories;
    drop table source_categories, upload_chunks, tasks;
  `;
}
