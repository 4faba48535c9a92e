export { myInterests } from './interests.js';
export * from './recommendations.js';
