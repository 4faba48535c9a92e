import { defineEntity, holding, idColumn, referenceTo, type Role, type RowOf } from '../platform/index.js';

export type ApiKey = RowOf<typeof ApiKeyEntity>;

export const ApiKeyEntity = defineEntity({
  name: 'ApiKey',
  tableName: 'api_keys',
  columns: {
    id: idColumn,
    name: { type: 'text' },
    role: holding<Role>({ type: 'text' }),
    secretHash: { type: 'text', unique: true },
    /** The secret's last characters, by which an admin tells keys apart. */
    hint: { type: 'text' },
    /** The admin who made it, or who owns the key that did. Null if that is unknown. */
    ownerId: { ...referenceTo('User', 'CASCADE'), nullable: true },
    createdAt: { type: 'timestamptz' },
  },
});
