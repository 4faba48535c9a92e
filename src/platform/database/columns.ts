import type { EntitySchemaColumnOptions } from 'typeorm';

/** A `bigserial` key. Ids are strings everywhere outside the database. */
export const idColumn: EntitySchemaColumnOptions = { type: 'bigint', primary: true, generated: 'increment' };

/** A `bigint references …` column; `entity` is the target's entity name. */
export function referenceTo(
  entity: string,
  onDelete: 'CASCADE' | 'SET NULL' | 'NO ACTION' = 'NO ACTION',
): EntitySchemaColumnOptions {
  return { type: 'bigint', nullable: onDelete === 'SET NULL', foreignKey: { target: entity, onDelete } };
}
