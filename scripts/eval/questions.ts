import { markStale } from '#compiled/articles/index.js';
import { runPipeline } from '#compiled/pipeline/index.js';
import { startApi } from '../../src/app/serve.js';
import { ASKED_AT, QUESTION_SET } from './question-set.js';
import { askAsVisitor, withThrowawayApp } from './throwaway-app.js';

const ASK = 'query ($question: String!) { ask(question: $question) { answers { text } } }';

export async function evaluateQuestions(): Promise<void> {
  await withThrowawayApp(async (app) => {
    app.ctx.now = () => new Date(ASKED_AT);
    const rows = await app.ctx.db.query<{ id: string }>(
      `insert into articles (origin, status, is_public, title, text, html, published_at, listed_at, created_at, updated_at)
       select 'GATHERED', 'GATHERED', true, n ->> 1, n ->> 2, '', day, day, day, day
       from json_array_elements($1) as n, cast('2026-' || (n ->> 0) || ' 09:00Z' as timestamptz) as day returning id`,
      [JSON.stringify(Object.values(QUESTION_SET).flatMap(({ news }) => news))],
    );
    await markStale(
      app.ctx.db,
      rows.map(({ id }) => id),
      'analyse',
    );
    await runPipeline(
      app.ctx,
      rows.map(({ id }) => id),
    );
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
  });
}

async function firstAnswer(origin: string, question: string): Promise<string | undefined> {
  const { ask } = await askAsVisitor<{ ask: { answers: { text: string }[] } }>(origin, ASK, { question });
  return ask.answers[0]?.text;
}
