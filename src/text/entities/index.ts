export { builtInEntry, builtInEntryNamed } from './built-in.js';
export { findEntities } from './find-entities.js';
export { Gazetteer, nameKey, spellingsLike } from './gazetteer.js';
export { type BuiltInType, type GazetteerEntry, type Mention } from './mention.js';
export { keyOfName } from './resolve-names.js';
