export * from './assign.js';
export {
  AssignmentEntity,
  assignmentsChanged,
  assignmentsOffered,
  workloadChanged,
  type Assignment,
} from './assignment.entity.js';
export {
  findProfiles,
  listAuthors,
  NEUTRAL_RATING,
  setRating,
  updateAuthorProfile,
  type AuthorProfile,
} from './authors.js';
export { eraseAssignments, reopenDigestOf } from './erase-assignments.js';
export * from './priority.js';
export * from './read-assignments.js';
export { distributionSettings, updateDistributionSettings } from './settings.js';
export * from './steps.js';
