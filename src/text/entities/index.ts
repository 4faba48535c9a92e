export { builtInEntries } from './built-in.js';
export { findEntities } from './find-entities.js';
export { Gazetteer } from './gazetteer.js';
export { BUILT_IN_TYPES, type BuiltInType, type GazetteerEntry, type Mention } from './mention.js';
