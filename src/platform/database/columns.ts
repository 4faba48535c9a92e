// An entity declares each field once, as a column. The type of its rows follows from that: `RowOf<typeof XEntity>`.
import { EntitySchema, type EntitySchemaColumnOptions, type EntitySchemaOptions } from 'typeorm';

export interface Column<Value> extends EntitySchemaColumnOptions {
  /** Never set: it only carries the value's type. */
  value?: Value;
}

/** What `pg` makes of each SQL type. */
interface ValueTypes {
  text: string;
  uuid: string;
  bigint: string;
  integer: number;
  real: number;
  'double precision': number;
  boolean: boolean;
  timestamptz: Date;
  json: unknown;
  jsonb: unknown;
}

type ColumnOptions = Pick<EntitySchemaColumnOptions, 'primary' | 'unique' | 'default' | 'select'>;

/** Name the value's type where it is narrower than the SQL type's: `column<Role>('text')`. */
export function column<Type extends keyof ValueTypes>(
  type: Type,
  options?: ColumnOptions,
): Column<ValueTypes[Type]>;
export function column<Value>(type: keyof ValueTypes, options?: ColumnOptions): Column<Value>;
export function column(type: keyof ValueTypes, options?: ColumnOptions): Column<unknown> {
  return { type, ...options };
}

export function nullable<Value>(options: Column<Value>): Column<Value | null> {
  return { ...options, nullable: true };
}

export function arrayOf<Value>(options: Column<Value>): Column<Value[]> {
  return { ...options, array: true, value: undefined };
}

/** A `bigserial` key. Ids are strings everywhere outside the database. */
export const idColumn: Column<string> = { type: 'bigint', primary: true, generated: 'increment' };

/** A `bigint references …` column; `entity` is the target's entity name. */
export function referenceTo(entity: string, onDelete: 'SET NULL'): Column<string | null>;
export function referenceTo(entity: string, onDelete?: 'CASCADE'): Column<string>;
export function referenceTo(entity: string, onDelete?: 'CASCADE' | 'SET NULL'): Column<string | null> {
  const foreignKey = { target: entity, onDelete: onDelete ?? ('NO ACTION' as const) };
  return { type: 'bigint', nullable: onDelete === 'SET NULL', foreignKey };
}

export function defineEntity<Row>(
  options: Omit<EntitySchemaOptions<Row>, 'columns'> & {
    columns: { [Field in keyof Row]: Column<Row[Field]> };
  },
): EntitySchema<Row> {
  return new EntitySchema(options);
}

export type RowOf<Entity> = Entity extends EntitySchema<infer Row> ? Row : never;
