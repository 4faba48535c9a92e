import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openApp } from '../../src/app/open-app.js';
import { startApi } from '../../src/app/serve.js';
import { articlesChanged } from '../../src/articles/index.js';
import { readConfig } from '../../src/platform/config.js';
import { ASKED_AT, QUESTION_SET } from './question-set.js';

const ASK = 'query ($question: String!) { ask(question: $question) { answers { text } } }';

export async function evaluateQuestions(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-eval-'));
  const app = await openApp(readConfig({ GLEANER_DATA_DIR: folder, PORT: '0', GLEANER_LOG_LEVEL: 'error' }));
  try {
    app.ctx.now = () => new Date(ASKED_AT);
    const rows = await app.ctx.db.query<{ id: string }>(
      `insert into articles (origin, status, is_public, title, text, html, published_at, listed_at, created_at, updated_at)
       select 'GATHERED', 'GATHERED', true, n ->> 1, n ->> 2, '', day, day, day, day
       from json_array_elements($1) as n, cast('2026-' || (n ->> 0) || ' 09:00Z' as timestamptz) as day returning id`,
      [JSON.stringify(Object.values(QUESTION_SET).flatMap(({ news }) => news))],
    );
    await app.ctx.runJobsNow(articlesChanged, { articleIds: rows.map(({ id }) => id) });
    const origin = await startApi(app);
    for (const [language, { questions }] of Object.entries(QUESTION_SET)) {
      let right = 0;
      for (const [question, ...accepted] of questions) {
        const first = await firstAnswer(origin, question);
        if (first ? accepted.some((name) => first.includes(name)) : accepted.length === 0) right++;
        else console.log(`  wrong: ${question} ${first ?? '(no answer)'}`);
      }
      console.log(`questions/${language}: top-1 accuracy ${right}/${questions.length}`);
    }
  } finally {
    await app.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function firstAnswer(origin: string, question: string): Promise<string | undefined> {
  const response = await fetch(`${origin}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query: ASK, variables: { question } }),
  });
  const { data } = (await response.json()) as { data: { ask: { answers: { text: string }[] } } };
  return data.ask.answers[0]?.text;
}
