import { EntitySchema, type EntitySchemaColumnOptions as Column, type EntitySchemaOptions } from 'typeorm';

interface ValueByType {
  bigint: string;
  boolean: boolean;
  integer: number;
  text: string;
  timestamptz: Date;
  uuid: string;
}

/** A column whose SQL type does not say what it holds, such as JSON, a list or one of a few words. */
export function holding<Value>(column: Column): Column & { holds: Value } {
  return column as Column & { holds: Value };
}

type ValueOf<Given> = Given extends { holds: infer Value }
  ? Value
  : Given extends { type: infer Type extends keyof ValueByType }
    ? ValueByType[Type] | (Given extends { nullable: true } ? null : never)
    : never;

/** An entity whose row type follows from its columns, so that each field is declared once. */
export function defineEntity<const Columns extends Record<string, Column>>(
  options: Omit<EntitySchemaOptions<Record<string, unknown>>, 'columns'> & { columns: Columns },
): EntitySchema<{ -readonly [Name in keyof Columns]: ValueOf<Columns[Name]> }> {
  return new EntitySchema(options as never);
}

export type RowOf<Entity> = Entity extends EntitySchema<infer Row> ? Row : never;
