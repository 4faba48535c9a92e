import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo, type Role } from '../platform/index.js';

export interface ApiKey {
  id: string;
  name: string;
  role: Role;
  secretHash: string;
  /** The secret's last characters, by which an admin tells keys apart. */
  hint: string;
  /** The admin who made it, or who owns the key that did. Null if that is unknown. */
  ownerId: string | null;
  createdAt: Date;
}

export const ApiKeyEntity = new EntitySchema<ApiKey>({
  name: 'ApiKey',
  tableName: 'api_keys',
  columns: {
    id: idColumn,
    name: { type: 'text' },
    role: { type: 'text' },
    secretHash: { type: 'text', unique: true },
    hint: { type: 'text' },
    ownerId: { ...referenceTo('User', 'CASCADE'), nullable: true },
    createdAt: { type: 'timestamptz' },
  },
});
