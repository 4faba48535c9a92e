export { exportAddress, exportFile } from './export-file.js';
export { importContent, importFile, type ImportOptions } from './import-file.js';
export type { ImportReport } from './import-report.js';
export { fileUploaded, forgetAbandonedUploads, importUpload, receiveUpload } from './uploads.js';
export { exportOntology } from './ontology/export-ontology.js';
export { importOntology, importOntologyText } from './ontology/import-ontology.js';
