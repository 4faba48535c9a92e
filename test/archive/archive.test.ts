import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

async function start() {
  const app = await startTestApp();
  const publishedAt = new Date('2020-03-11T23:00:00Z');
  await givenArticles(app, [
    { text: 'Minister John Doe flew to Berlin for talks. He liked Berlin.', publishedAt },
    { text: 'Minister John Doe held secret talks in Madrid.', publishedAt, isPublic: false },
    { text: 'Chancellor Jane Roe met John Doe in Paris.', publishedAt: new Date(Date.now() - 86_400_000) },
  ]);
  return app.visitor;
}

test('each coordinate takes a value, a range or a wildcard, and private articles do not count', async () => {
  const visitor = await start();
  const cells = async (coordinates) =>
    (
      await visitor.ask(`{ archive(${coordinates}) { cells { entity { name } mentionCount } } }`)
    ).archive.cells.map((cell) => `${cell.entity?.name} ${cell.mentionCount}`);
  expect(await cells('date: "2020-03-11", type: "place"')).toEqual(['Berlin 2']);
  expect(await cells('term: "berlin"')).toEqual(['Berlin 2']);
  expect(await cells('term: "Par*", date: "2021.."')).toEqual(['Paris 1']);
  expect(await cells('term: "A..M", type: "PLACE"')).toEqual(['Berlin 2']);
  expect(await cells('term: "John Doe", type: "PLACE", date: "*"')).toEqual(['Paris 1', 'Berlin 2']);
  expect((await visitor.refused('{ archive(date: "2020-13") { isComplete } }')).code).toBe('BAD_USER_INPUT');
});

test('answers come with evidence that the caller may read, and never repeat the question', async () => {
  const visitor = await start();
  const ask = async (question) =>
    (await visitor.ask(`{ ask(question: "${question}") { message answers { text sentence } } }`)).ask;
  expect((await ask('Where did John Doe go yesterday?')).answers).toEqual([
    { text: 'Paris', sentence: 'Chancellor Jane Roe met John Doe in Paris.' },
  ]);
  expect((await ask('Who met John Doe?')).answers.map(({ text }) => text)).toEqual(['Jane Roe']);
  expect(await ask('Where were the secret talks?')).toEqual({
    answers: [],
    message: expect.stringContaining('no evidence'),
  });
});
