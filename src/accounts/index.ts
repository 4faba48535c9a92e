export { ApiKeyEntity, type ApiKey } from './api-key.entity.js';
export { createApiKey, listApiKeys, revokeApiKey } from './api-keys.js';
export { authenticate } from './authenticate.js';
export * from './permissions.js';
export { deleteExpiredSessions, login, logout, startSession } from './sessions.js';
export { SessionEntity, UserEntity, type User } from './user.entity.js';
export { changePassword, createUser, ensureAdmin, listUsers, updateUser } from './users.js';
export * from './read-tasks.js';
export * from './signed-addresses.js';
