export * from './adapter.js';
export * from './connection.js';
export * from './publication.js';
export * from './source-error.js';
export { completePublication } from './complete-publication.js';
export { normalizeDoi } from './doi.js';
export { basicAuthorization, headersSchema, headerValue, withAccess } from './headers.js';
