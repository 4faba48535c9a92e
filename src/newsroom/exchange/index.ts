export { exportRows } from './export-rows.js';
export { importFile } from './import-file.js';
