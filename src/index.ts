// The package root: what scripts and plug-ins see. It must not load the database or the API.
export { z } from 'zod';
export { requireSuccess } from './sources/adapters/require-success.js';
export { type ConnectionOptions, ProxyConnection, StraightConnection } from './sources/connections/index.js';
export { readDate } from './sources/dates/read-date.js';
export * from './sources/index.js';
export { readDocument, type ReadOptions } from './sources/read-document.js';
export { checkAdapter, type AdapterReport, type AdapterSample } from './sources/conformance/check-adapter.js';
export { htmlToLine } from './sources/html-to-line.js';
