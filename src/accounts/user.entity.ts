import { EntitySchema, IsNull, Not } from 'typeorm';
import { idColumn, referenceTo, type Role } from '../platform/index.js';

export interface User {
  id: string;
  /** In lower case. */
  email: string;
  name: string;
  role: Role;
  passwordHash: string;
  disabled: boolean;
  /** When the address was shown to be the person's, or an admin vouched for it. Null until then. */
  verifiedAt: Date | null;
  /** Goes up when the name, address or role changes, or it is disabled or enabled. */
  version: number;
  createdAt: Date;
}

/** Until it is verified an account is only an address: it cannot sign in, and is in nobody's way. */
export const VERIFIED = { verifiedAt: Not(IsNull()) };

export const UserEntity = new EntitySchema<User>({
  name: 'User',
  tableName: 'users',
  columns: {
    id: idColumn,
    email: { type: 'text', unique: true },
    name: { type: 'text' },
    role: { type: 'text' },
    passwordHash: { type: 'text' },
    disabled: { type: 'boolean' },
    verifiedAt: { type: 'timestamptz', nullable: true },
    version: { type: 'integer', default: 1 },
    createdAt: { type: 'timestamptz' },
  },
});

/** A token works only while its row exists, which is what lets it be revoked. */
export interface Session {
  id: string;
  userId: string;
  expiresAt: Date;
}

export const SessionEntity = new EntitySchema<Session>({
  name: 'Session',
  tableName: 'sessions',
  columns: {
    id: { type: 'uuid', primary: true },
    userId: referenceTo('User', 'CASCADE'),
    expiresAt: { type: 'timestamptz' },
  },
  indices: [{ columns: ['userId'] }],
});
