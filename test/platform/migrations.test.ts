import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { readConfig } from '../../src/platform/config.js';
import { startTestApp } from '../support/app.js';
import { newDatabase } from '../support/database.js';

test('the migrations make exactly the tables that the entities describe', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  const { ctx } = await startTestApp();
  const { upQueries } = await ctx.db.dataSource.driver.createSchemaBuilder().log();
  expect(upQueries.map(({ query }) => query)).toEqual([]);
  expect(warn).not.toHaveBeenCalled();
});

test('processes that start together migrate once, and every migration can be reverted', async () => {
  const config = readConfig(await newDatabase());
  const apps = await Promise.all([openApp(config), openApp(config), openApp(config)]);
  const { db } = apps[0].ctx;
  expect(await db.query('select name from migrations')).toHaveLength(db.dataSource.migrations.length);

  for (let left = db.dataSource.migrations.length; left > 0; left--) await db.dataSource.undoLastMigration();
  expect(await db.query("select tablename from pg_tables where schemaname = 'public'")).toEqual([
    { tablename: 'migrations' },
  ]);

  await db.query("insert into migrations (timestamp, name) values (1, 'FromTheFuture1')");
  await expect(openApp(config)).rejects.toThrow(/newer Gleaner/);
  await Promise.all(apps.map((app) => app.close()));
});

test("TypeORM's CLI works with ormconfig.ts", async () => {
  const { environment } = await startTestApp();
  const { stdout } = await promisify(execFile)('npm', ['run', 'typeorm', '--', 'migration:show'], {
    env: { ...process.env, ...environment },
  });
  expect(stdout).toMatch(/\[X\] \d+ Articles/);
});
