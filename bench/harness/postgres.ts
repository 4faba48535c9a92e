import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';

/** The throwaway cluster that `npm run bench` starts. Each side of a comparison gets a database in it. */
export function clusterUrl(): string {
  const url = process.env.TEST_DATABASE_URL;
  if (!url) throw new Error('Start this with `npm run bench`, which provides a PostgreSQL server.');
  return url;
}

export async function runSql<Row>(url: string, sql: string, values?: unknown[]): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql, values)).rows as Row[];
  } finally {
    await client.end();
  }
}

export function databaseUrl(name: string): string {
  return new URL(name, clusterUrl()).href;
}

export async function hasDatabase(name: string): Promise<boolean> {
  return (await runSql(clusterUrl(), 'select from pg_database where datname = $1', [name])).length > 0;
}

/** Replaces any database of this name with an empty one, or with a copy of `template`. Returns its URL. */
export async function createDatabase(name: string, template = 'template1'): Promise<string> {
  await runSql(clusterUrl(), `drop database if exists ${name} with (force)`);
  await runSql(clusterUrl(), `create database ${name} template ${template}`);
  return databaseUrl(name);
}

/** The parent of all the cluster's processes. */
export async function postmasterPid(): Promise<number> {
  const [row] = await runSql<{ data_directory: string }>(clusterUrl(), 'show data_directory');
  return parseInt(readFileSync(join(row?.data_directory ?? '', 'postmaster.pid'), 'utf8'));
}
