import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPeer } from '../harness/peers.js';
import { createDatabase, runSql } from '../harness/postgres.js';
import { startServer, type GraphqlServer } from '../harness/server.js';

export interface Postgraphile extends GraphqlServer {
  /** The ids of all the articles that its search ranks for this word. */
  matchesOf(word: string): Promise<string[]>;
}

/** Starts PostGraphile on the articles of one of Gleaner's databases. */
export async function startPostgraphile(template: string): Promise<Postgraphile> {
  const folder = installPeer('postgraphile');
  const url = await createDatabase('reads_postgraphile', template);
  await runSql(url, readFileSync(join(folder, 'schema.sql'), 'utf8'));
  await runSql(url, 'vacuum analyze');
  const settings = { DATABASE_URL: url, GRAPHILE_TURBO: '1', NODE_ENV: 'production' };
  return {
    ...(await startServer([join(folder, 'server.js')], settings)),
    async matchesOf(word) {
      const matching = `select id from articles where words @@ plainto_tsquery('english', $1)`;
      return (await runSql<{ id: string }>(url, matching, [word])).map(({ id }) => id);
    },
  };
}
