import type { EntitySchemaColumnOptions } from 'typeorm';

/** A `bigserial` key. Ids are strings everywhere outside the database. */
export const idColumn = { type: 'bigint', primary: true, generated: 'increment' } as const;

type Reference = Omit<EntitySchemaColumnOptions, 'type'> & { type: 'bigint' };

/** A `bigint references …` column; `entity` is the target's entity name. */
export function referenceTo(entity: string, onDelete: 'SET NULL'): Reference & { nullable: true };
export function referenceTo(entity: string, onDelete?: 'CASCADE' | 'NO ACTION'): Reference;
export function referenceTo(
  entity: string,
  onDelete: 'CASCADE' | 'SET NULL' | 'NO ACTION' = 'NO ACTION',
): Reference {
  return { type: 'bigint', nullable: onDelete === 'SET NULL', foreignKey: { target: entity, onDelete } };
}
