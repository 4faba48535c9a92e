import { listAuditEntries } from '../../operations/index.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

export const auditResolvers: Resolvers = {
  Query: {
    auditLog: (_, request, ctx) => listAuditEntries(ctx, request),
  },
  AuditEntry: {
    user: ({ userId }, _, ctx) => loadUser(ctx, userId),
  },
};
