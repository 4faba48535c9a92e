export * from './aspects.js';
export * from './missed-searches.js';
export * from './portraits.js';
export * from './reading-history.js';
export * from './scope.js';
export * from './time-series.js';
export * from './views.js';
export { forgetPastVisitors } from './visitors.js';
