import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A migration that is one script each way. */
export abstract class SqlMigration implements MigrationInterface {
  protected abstract readonly apply: string;
  protected abstract readonly revert: string;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(this.apply);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(this.revert);
  }
}
