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

test('counts are exact, and old names are found, past the first page of articles', async () => {
  const app = await startTestApp();
  const day = (date: string) => new Date(`${date}T12:00:00Z`);
  await givenArticles(app, [
    { text: 'Talks opened in Paris.', publishedAt: day('2020-03-01') },
    ...Array.from({ length: 520 }, (_, i) => ({
      text: `Flight k${i} landed in Berlin.`,
      publishedAt: day('2020-03-02'),
    })),
  ]);
  await app.ctx.db.query('update articles set duplicate_of_id = null, repeats_public = false');
  const archive = async (coordinates: string) =>
    (await app.visitor.ask(`{ archive(${coordinates}) { isComplete cells { date articleCount } } }`)).archive;
  const [berlin, paris] = [
    { date: '2020-03-02', articleCount: 520 },
    { date: '2020-03-01', articleCount: 1 },
  ];
  expect(await archive('type: "PLACE"')).toEqual({ isComplete: true, cells: [berlin, paris] });
  expect(await archive('type: "PLACE", first: 1')).toEqual({ isComplete: false, cells: [berlin] });
  expect(await archive('term: "landed"')).toEqual({ isComplete: true, cells: [berlin] });
  expect(await archive('term: "O..Q"')).toEqual({ isComplete: true, cells: [paris] });
});

test('a date with no year is answered as it was written', async () => {
  const app = await startTestApp();
  await givenArticles(app, [{ text: 'The regatta starts on 5 May.' }]);
  const { ask } = await app.visitor.ask(
    '{ ask(question: "When does the regatta start?") { answers { text } } }',
  );
  expect(ask.answers[0].text).toBe('5 May');
});
