// The only code that inserts, changes or deletes articles; the pipeline sets `DERIVED_FIELDS` and nothing else.
// It takes the locks, counts versions, regroups copies and marks what is stale. It checks no permission.
export * from './copies.js';
export * from './insert-and-delete.js';
export * from './sources-and-media.js';
export * from './update.js';
