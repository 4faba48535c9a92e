import { SqlMigration } from './sql-migration.js';

export class Entities1798761600016 extends SqlMigration {
  protected readonly apply = `
    create table entity_types (
      name text primary key,
      -- From the root down to the type itself.
      lineage text[] not null
    );
    insert into entity_types
      select name, array[name] from unnest('{PERSON,PLACE,ORGANIZATION,EVENT,DATE,NAME}'::text[]) as name;

    create table entities (
      id bigserial primary key,
      key text not null unique,
      name text not null,
      types text[] not null,
      -- Not null for those in the newsroom's gazetteer.
      aliases text[],
      name_keys text[]
    );
    create index on entities using gin (name_keys) with (fastupdate = off) where name_keys is not null;
    create index entities_in_gazetteer on entities (id) where aliases is not null;

    create table gazetteer_state (
      stamp uuid not null,
      -- The articles below this id may have been annotated with an older gazetteer.
      stale_below_id bigint not null,
      -- The entries that have changed since all articles were last up to date.
      changed_ids bigint[] not null default '{}'
    );
    insert into gazetteer_state values (gen_random_uuid(), 0);

    create table article_entities (
      article_id bigint primary key references articles on delete cascade,
      content_version integer not null,
      -- Side by side: each entity, and how often it is mentioned.
      entity_ids bigint[] not null,
      counts integer[] not null,
      -- The entities' own types, without their ancestors.
      types text[] not null,
      -- Side by side: each written form, and the entity that it names.
      forms text[] not null,
      form_entity_ids bigint[] not null,
      -- Three numbers for each: the form's position from 0, 0 for the title or 1 for the text, and the offset.
      mentions integer[] not null
    );
    create index on article_entities using gin (entity_ids);
    create index on article_entities using gin (types);
  `;

  protected readonly revert = `drop table article_entities, gazetteer_state, entities, entity_types;`;
}
