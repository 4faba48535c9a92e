export * from './suggestion.entity.js';
export * from './suggestions.js';
