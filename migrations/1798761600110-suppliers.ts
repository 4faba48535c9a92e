import { SqlMigration } from './sql-migration.js';

export class Suppliers1798761600110 extends SqlMigration {
  protected readonly apply = 'alter table sightings rename carrier to supplier';

  protected readonly revert = 'alter table sightings rename supplier to carrier';
}
