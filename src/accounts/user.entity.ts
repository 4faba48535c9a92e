import { IsNull, Not } from 'typeorm';
import { defineEntity, holding, idColumn, referenceTo, type Role, type RowOf } from '../platform/index.js';

export type User = RowOf<typeof UserEntity>;

/** Until it is verified an account is only an address: it cannot sign in, and is in nobody's way. */
export const VERIFIED = { verifiedAt: Not(IsNull()) };

export const UserEntity = defineEntity({
  name: 'User',
  tableName: 'users',
  columns: {
    id: idColumn,
    /** In lower case. */
    email: { type: 'text', unique: true },
    name: { type: 'text' },
    role: holding<Role>({ type: 'text' }),
    passwordHash: { type: 'text' },
    disabled: { type: 'boolean' },
    /** When the address was shown to be the person's, or an admin vouched for it. Null until then. */
    verifiedAt: { type: 'timestamptz', nullable: true },
    /** Goes up when the name, address or role changes, or it is disabled or enabled. */
    version: { type: 'integer', default: 1 },
    createdAt: { type: 'timestamptz' },
  },
});

/** A token works only while its row exists, which is what lets it be revoked. */
export const SessionEntity = defineEntity({
  name: 'Session',
  tableName: 'sessions',
  columns: {
    id: { type: 'uuid', primary: true },
    userId: referenceTo('User', 'CASCADE'),
    expiresAt: { type: 'timestamptz' },
  },
  indices: [{ columns: ['userId'] }],
});
