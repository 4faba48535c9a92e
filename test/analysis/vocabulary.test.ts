import { expect, test } from 'vitest';
import { reanalyseArticles, awaitPass } from '../../src/pipeline/index.js';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

const CREATE = 'mutation ($input: DictionaryTermInput!) { createDictionaryTerm(input: $input) { id } }';
const STOP = 'mutation ($words: [String!]!) { addStopWords(language: "en", words: $words) }';

async function newsroom() {
  const app = await startTestApp();
  return {
    app,
    admin: await app.signInAs('ADMIN'),
    keywordsOf: async (id?: string) =>
      (await app.visitor.ask(`{ article(id: ${id}) { keywords { text } } }`)).article.keywords.map(
        ({ text }) => text,
      ),
  };
}

test("a term's variants are one keyword in every language, until it is deleted", async () => {
  const { app, admin, keywordsOf } = await newsroom();
  const input = { name: 'heart attack', variants: ['myocardial infarction', 'інфаркт'] };
  const { id } = (await admin.ask(CREATE, { input })).createDictionaryTerm;
  const english = { title: '', text: 'Heart attacks are rare. So are myocardial infarctions.' };
  const [one, other] = await givenArticles(app, [english, { title: '', text: 'Це після інфаркту.' }]);
  expect([await keywordsOf(one), await keywordsOf(other)]).toEqual([['heart attack'], ['heart attack']]);
  expect((await admin.refused(CREATE, { input: { name: 'Інфаркти' } })).code).toBe('CONFLICT');
  expect((await (await app.signInAs('MODERATOR')).refused(CREATE, { input })).code).toBe('FORBIDDEN');
  await admin.ask(`mutation { deleteDictionaryTerm(id: ${id}) }`);
  expect(await keywordsOf((await givenArticles(app, [english]))[0])).toContain('myocardial infarctions');
});

test("another language's function words are no keywords", async () => {
  const { app, keywordsOf } = await newsroom();
  const text = 'Der Bahnhof ist nicht in der Altstadt, und die Brücke ist auch nicht für den Verkehr.';
  const [id] = await givenArticles(app, [{ title: '', text, language: 'de' }]);
  expect((await keywordsOf(id)).toSorted()).toEqual(['Altstadt', 'Bahnhof', 'Brücke', 'Verkehr']);
});

test('re-analysis brings a stop word to the filtered articles and keeps labels', async () => {
  const { app, admin, keywordsOf } = await newsroom();
  const text = 'The advertisements and the harbour.';
  const [old, recent] = await givenArticles(
    app,
    ['2020-01-01', '2025-01-01'].map((day) => ({ title: '', text, publishedAt: new Date(day) })),
  );
  const { id } = (await admin.ask('mutation { createCategory(input: { name: "Ports" }) { id } }'))
    .createCategory;
  await admin.ask(`mutation { setArticleCategories(articleId: ${recent}, categoryIds: [${id}]) { id } }`);
  expect(await admin.ask(STOP, { words: ['Advertisement'] })).toEqual({ addStopWords: ['advertisement'] });
  expect((await admin.refused(STOP, { words: ['two words'] })).code).toBe('BAD_USER_INPUT');

  const started = await admin.ask(
    'mutation { reanalyseArticles(filter: { from: "2024-01-01T00:00:00Z" }) { id } }',
  );
  await app.drainJobs();
  const { task } = await admin.ask(`{ task(id: ${started.reanalyseArticles.id}) { status done total } }`);
  expect(task).toEqual({ status: 'DONE', done: 1, total: 1 });
  expect([await keywordsOf(old), await keywordsOf(recent)]).toEqual([
    ['advertisements', 'harbour'],
    ['harbour'],
  ]);
  expect((await admin.ask(`{ article(id: ${recent}) { categories { id } } }`)).article.categories).toEqual([
    { id },
  ]);
});

test('an interrupted re-analysis goes on where it stopped', async () => {
  const { app, admin } = await newsroom();
  await givenArticles(
    app,
    Array.from({ length: 410 }, (_, n) => ({ title: `Item ${n}`, text: '' })),
  );
  const { id: taskId } = await reanalyseArticles(app.ctx, null);
  const stopping = new AbortController();
  await expect(
    awaitPass({ ...app.ctx, stopping: stopping.signal }, taskId, { onProgress: () => stopping.abort() }),
  ).rejects.toThrow();
  const readTask = async () => (await admin.ask(`{ task(id: ${taskId}) { status done result } }`)).task;
  expect(await readTask()).toMatchObject({ status: 'RUNNING', done: 400 });
  await app.drainJobs();
  expect(await readTask()).toEqual({ status: 'DONE', done: 410, result: { articles: 410 } });
});
