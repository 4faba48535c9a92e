export { ask, type Answer } from './ask.js';
export { browseArchive, type ArchiveCell } from './browse-archive.js';
