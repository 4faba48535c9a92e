export { makeBackup, type RowCounts } from './backup/make-backup.js';
export { restoreBackup, type RestoreOptions } from './backup/restore-backup.js';
export { keyFileOf } from './backup/secrets.js';
export { checkCredentials, settleKeys } from './credentials.js';
export { examine, type Finding } from './doctor.js';
export { followRestores } from './follow-restores.js';
export { isReady } from './health.js';
export { METRICS_TYPE, readMetrics } from './read-metrics.js';
