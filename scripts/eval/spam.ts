import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ensureAdmin } from '../../src/accounts/index.js';
import { openApp } from '../../src/app/open-app.js';
import { startApi } from '../../src/app/serve.js';
import { readConfig } from '../../src/platform/config.js';
import { requireFile, score } from './scoring.js';

interface Row {
  externalId: string;
  text: string;
  spam: boolean;
}

/** Sends an operation with one root field, and returns that field's value. */
type Ask = <Value = { id: string }>(query: string, variables?: object) => Promise<Value>;

const POST = 'mutation ($id: ID!, $text: String!) { postComment(articleId: $id, text: $text) { id status } }';
const MARK = 'mutation ($id: ID!, $spam: Boolean!) { markComment(id: $id, spam: $spam) { id } }';

export async function evaluateSpam(dataDir: string): Promise<void> {
  const path = (part: string): string =>
    requireFile(join(dataDir, 'text', 'spam', `youtube.${part}.jsonl.gz`));
  const stages = { untrained: [], trained: readRows(path('train')) };
  for (const [stage, training] of Object.entries(stages)) {
    const judged = await withServer((ask) => judge(ask, training, readRows(path('test'))));
    for (const counted of [['HELD', 'SPAM'], ['SPAM']]) {
      console.log(`spam/youtube, ${stage}, counting ${counted.join(' and ')} as spam`);
      const results = judged.map(({ externalId, status }) => ({
        externalId,
        spam: counted.includes(status),
      }));
      score(dataDir, 'score-text.mjs', ['spam', path('test')], results);
    }
  }
}

function readRows(path: string): Row[] {
  const lines = gunzipSync(readFileSync(path)).toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Row);
}

async function judge(
  ask: Ask,
  training: Row[],
  test: Row[],
): Promise<{ externalId: string; status: string }[]> {
  const { id } = await ask(
    'mutation { createArticle(input: { title: "A song", html: "<p>A song.</p>" }) { id } }',
  );
  await ask(`mutation { submitArticle(id: ${id}) { id } }`);
  await ask(`mutation { publishArticle(id: ${id}) { id } }`);
  for (const { text, spam } of training) await ask(MARK, { id: (await ask(POST, { id, text })).id, spam });

  const judged = [];
  for (const { externalId, text } of test) {
    const { status } = await ask<{ status: string }>(POST, { id, text });
    judged.push({ externalId, status });
  }
  return judged;
}

/** Runs `work` as the admin of an empty server. */
async function withServer<Result>(work: (ask: Ask) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-eval-'));
  const app = await openApp(readConfig({ GLEANER_DATA_DIR: folder, PORT: '0', GLEANER_LOG_LEVEL: 'error' }));
  try {
    const admin = await ensureAdmin(app.ctx);
    const origin = await startApi(app);
    const headers = new Headers({ 'content-type': 'application/json' });
    const ask: Ask = async <Value>(query: string, variables?: object) => {
      // One account posts for everybody, and their equal comments are no repeated request.
      await app.ctx.db.query('delete from recent_creations');
      const body = JSON.stringify({ query, variables });
      const response = await fetch(`${origin}/graphql`, { method: 'POST', headers, body });
      const { data, errors } = (await response.json()) as { data: object; errors?: Error[] };
      if (errors) throw new Error(errors[0]?.message);
      return Object.values(data)[0] as Value;
    };
    const { token } = await ask<{ token: string }>(
      'mutation ($email: String!, $password: String!) { login(email: $email, password: $password) { token } }',
      { ...admin },
    );
    headers.set('authorization', `Bearer ${token}`);
    return await work(ask);
  } finally {
    await app.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
