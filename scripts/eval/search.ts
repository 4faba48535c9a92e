import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startApi } from '../../src/app/serve.js';
import { findRelated, maintainLatentSpace } from '../../src/discovery/search/index.js';
import { indexArticles } from '../../src/pipeline/index.js';
import { importFile } from '../../src/import-export/index.js';
import type { Context } from '../../src/platform/index.js';
import { score } from './scoring.js';
import { askAsVisitor, withThrowawayApp } from './throwaway-app.js';

const SEARCH = 'query ($query: String!) { search(query: $query, first: 500) { nodes { externalId } } }';

interface Found {
  search: { nodes: { externalId: string }[] };
}

export async function evaluateSearch(dataDir: string): Promise<void> {
  for (const set of ['cranfield', 'med']) {
    const path = join(dataDir, 'text', 'search', set);
    const name = `${path}.docs.jsonl.gz`;
    const queries = linesOf(readFileSync(`${path}.queries.jsonl`));
    await withThrowawayApp(async (app) => {
      await importFile(app.ctx, { name, open: () => createReadStream(name) }, { public: true });
      const origin = await startApi(app);
      const results: object[] = [];
      for (const line of queries) {
        const { query } = JSON.parse(line) as { query: string };
        const { search } = await askAsVisitor<Found>(origin, SEARCH, { query });
        results.push({ query, hits: search.nodes.map((article) => article.externalId) });
      }
      console.log(`search/${set}`);
      score(dataDir, 'score-text.mjs', ['search', `${path}.queries.jsonl`], results);
      const lexical = await precisionOfRelated(app.ctx, queries);
      await maintainLatentSpace(app.ctx);
      const latent = await precisionOfRelated(app.ctx, queries);
      console.log(`related/${set}: precision at 5 ${latent}, without the latent space ${lexical}`);
    });
  }
}

/** Runs `work` on a new database that holds these documents, each a line of JSON. */
export async function withIndexed(documents: string[], work: (ctx: Context) => Promise<void>): Promise<void> {
  await withThrowawayApp(async ({ ctx }) => {
    await store(ctx, documents);
    await work(ctx);
  });
}

/** Starts from two relevant documents of each query, and counts the others among their related articles. */
async function precisionOfRelated(ctx: Context, queries: string[]): Promise<string> {
  const rows = await ctx.db.query<{ id: string; name: string }>(
    'select id, external_id as name from articles',
  );
  const ids = new Map(rows.map(({ id, name }) => [name, id]));
  let [found, asked] = [0, 0];
  for (const line of queries) {
    const relevant = (JSON.parse(line) as { relevant: string[] }).relevant.flatMap(
      (name) => ids.get(name) ?? [],
    );
    for (const id of relevant.slice(0, 2)) {
      found += (await findRelated(ctx, id, { first: 5 })).filter((other) => relevant.includes(other)).length;
      asked += 5;
    }
  }
  return (found / asked).toFixed(3);
}

export function linesOf(file: Buffer): string[] {
  return file.toString().trim().split('\n');
}

async function store(ctx: Context, documents: string[]): Promise<void> {
  const rows = await ctx.db.query<{ id: string }>(
    `insert into articles (origin, status, is_public, external_id, title, text, html, listed_at, created_at, updated_at)
     select 'GATHERED', 'GATHERED', true, d ->> 'externalId', coalesce(d ->> 'title', ''), d ->> 'text', '',
       now(), now(), now()
     from unnest($1::json[]) as d returning id`,
    [documents],
  );
  await indexArticles(
    ctx,
    rows.map((row) => row.id),
  );
}
