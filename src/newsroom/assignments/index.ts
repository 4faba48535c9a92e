export * from './assign.js';
export * from './assignment.entity.js';
export * from './authors.js';
export * from './priority.js';
export * from './read-assignments.js';
export { distributionSettings, updateDistributionSettings } from './settings.js';
export * from './steps.js';
export { IS_WAITING } from './waiting-digests.js';
