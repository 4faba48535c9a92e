// PostGraphile at its fastest: library mode on node:http, with GRAPHILE_TURBO set by the benchmark.
import { createServer } from 'node:http';
import process from 'node:process';
import pg from 'pg';
import { postgraphile } from 'postgraphile';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10 });
const handler = postgraphile(pool, 'public', { simpleCollections: 'only', disableQueryLog: true });
await handler.getGraphQLSchema();
const server = createServer(handler).listen(0, '127.0.0.1', () => {
  process.stderr.write(`listening at http://127.0.0.1:${server.address().port}/graphql\n`);
});
