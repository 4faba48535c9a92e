export { readFile } from './read-file.js';
export * from './rows.js';
