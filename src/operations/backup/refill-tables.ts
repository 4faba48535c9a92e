// Tables are emptied and filled, never dropped, so whatever the operator has built on them stays.
import { sqlState } from '../../platform/database/errors.js';
import { Refusal, type Queryable } from '../../platform/index.js';
import type { Blueprint } from './blueprint.js';
import { listTables, quoted, runAll } from './catalogue.js';

const FOREIGN_KEY_VIOLATION = '23503';

interface Reference {
  name: string;
  table: string;
  isOwn: boolean;
  remove: string;
  putBack: string;
  putCommentBack: string;
}

function listReferences(tx: Queryable, tables: string[]): Promise<Reference[]> {
  return tx.query(
    `select conname as name, conrelid::regclass::text as table, conrelid = any($1::regclass[]) as "isOwn",
       format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
       format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as "putBack",
       format('comment on constraint %I on %s is %L', conname, conrelid::regclass, obj_description(oid, 'pg_constraint'))
         as "putCommentBack"
     from pg_constraint
     where contype = 'f' and conparentid = 0 and (conrelid = any($1::regclass[]) or confrelid = any($1::regclass[]))`,
    [tables],
  );
}

/** Gleaner's plain indexes, and everybody's triggers. */
function listHindrances(
  tx: Queryable,
  tables: string[],
  indexes: string[],
): Promise<Pick<Reference, 'remove' | 'putBack'>[]> {
  return tx.query(
    `select format('drop index %s', indexrelid::regclass) as remove, pg_get_indexdef(indexrelid) as "putBack"
     from pg_index join pg_class i on i.oid = indexrelid
     where indrelid = any($1::regclass[]) and i.relname = any($2) and not indisunique and not indisexclusion
     union all
     select format('alter table %s disable trigger %I', tgrelid::regclass, tgname),
       format('alter table %s enable %s trigger %I', tgrelid::regclass,
         case tgenabled when 'A' then 'always' when 'R' then 'replica' end, tgname)
     from pg_trigger where tgrelid = any($1::regclass[]) and not tgisinternal and tgenabled <> 'D'`,
    [tables, indexes],
  );
}

/** The operator's table may point at rows that the backup lacks. Its key then goes back unchecked, with a warning. */
async function putReferenceBack(
  tx: Queryable,
  { name, table, isOwn, putBack }: Reference,
): Promise<string[]> {
  try {
    await runAll(tx, ['savepoint reference', putBack, 'release savepoint reference']);
    return [];
  } catch (error) {
    if (isOwn || sqlState(error) !== FOREIGN_KEY_VIOLATION) throw error;
    await runAll(tx, ['rollback to savepoint reference', `${putBack} not valid`]);
    return [
      `Rows of ${table} refer to rows that the backup lacks, so its foreign key ${name} is marked NOT VALID.`,
    ];
  }
}

export async function requireWholeTables(tx: Queryable, { tables }: Blueprint): Promise<void> {
  const present = new Map((await listTables(tx)).map(({ name, columns }) => [name, columns]));
  for (const { name, columns } of tables) {
    if (columns.every((column) => present.get(name)?.some((other) => other.name === column.name))) continue;
    throw new Refusal(
      'CONFLICT',
      `The table ${name}, or a column of it, has been dropped. Restore into a new database or data folder.`,
    );
  }
}

/**
 * Empties the tables and lets `fill` load them with no triggers, foreign keys or plain indexes in the way, so that
 * rows go in as they are, quickly and in any order. Every reference is checked afterwards. Returns warnings.
 */
export async function refillTables(
  tx: Queryable,
  { tables, unloggedTables, indexes, sequences }: Blueprint,
  fill: () => Promise<void>,
): Promise<string[]> {
  const names = [...tables.map(({ name }) => name), ...unloggedTables].map((name) => quoted(name));
  const references = await listReferences(tx, names);
  const hindrances = await listHindrances(tx, names, indexes);
  await runAll(tx, [
    ...[...references, ...hindrances].map(({ remove }) => remove),
    `truncate ${names.map((name) => `only ${name}`).join()}`,
    // After this, a rollback also undoes `setval`.
    ...sequences.map((name) => `alter sequence ${quoted(name)} restart`),
  ]);
  await fill();
  await runAll(
    tx,
    hindrances.map(({ putBack }) => putBack),
  );
  const warnings: string[] = [];
  for (const reference of references) warnings.push(...(await putReferenceBack(tx, reference)));
  await runAll(tx, [...references.map(({ putCommentBack }) => putCommentBack), `analyze ${names.join()}`]);
  return warnings;
}
