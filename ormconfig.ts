import { databaseLayout } from './src/app/database-layout.js';
import { readConfig } from './src/platform/config.js';
import { createDataSource, locateDatabase } from './src/platform/database/open.js';

// For TypeORM's CLI (`npm run typeorm -- migration:show`). It reaches the database that Gleaner itself would.
export default locateDatabase(readConfig(process.env)).then((address) =>
  createDataSource(address, databaseLayout),
);
