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

test('"when" is answered by what the sentence says, and by the day of publication only if that supports it', async () => {
  const app = await startTestApp();
  const cases: [text: string, question: string, answers: string[]][] = [
    ['The viaduct was built in the 1960s.', 'When was the viaduct built?', ['1960s']],
    [
      'The abbey was founded in the late twelfth century.',
      'When was the abbey founded?',
      ['late twelfth century'],
    ],
    ['The canal was dug in 1961–1964.', 'When was the canal dug?', ['1961–1964']],
    ['The keep was raised in 1078.', 'When was the keep raised?', ['1078']],
    ['The temple burned in 356 BC.', 'When did the temple burn?', ['356 BC']],
    [
      'The mill closed during the Second World War.',
      'When did the mill close?',
      ['during the Second World War'],
    ],
    ['The quarry flooded ten years ago.', 'When did the quarry flood?', ['ten years ago']],
    [
      'The forge was erected in the 1920s and shut in 1998.',
      'When was the forge erected?',
      ['1920s', '1998'],
    ],
    ['The tunnel opened today.', 'When did the tunnel open?', ['2020-03-11']],
    ['The mayor resigned yesterday.', 'When did the mayor resign?', ['2020-03-10']],
    ['The tower, erected by monks, is a museum today.', 'When was the tower erected?', []],
    ['The chapel was painted by pupils.', 'When was the chapel painted?', []],
    ['Віадук збудували у 1960-х роках.', 'Коли збудували віадук?', ['1960-х роках']],
    ['Замок заклали у XIV столітті.', 'Коли заклали замок?', ['XIV столітті']],
    ['Школу відкрили сьогодні.', 'Коли відкрили школу?', ['2020-03-11']],
    ['Церкву розписали учні.', 'Коли розписали церкву?', []],
    ['पुल 1960 के दशक में बना था।', 'पुल कब बना था?', ['1960 के दशक']],
    ['मंदिर का निर्माण 12वीं सदी में हुआ।', 'मंदिर का निर्माण कब हुआ?', ['12वीं सदी']],
    ['किला आज भी खड़ा है।', 'किला कब खड़ा हुआ?', []],
  ];
  const publishedAt = new Date('2020-03-11T12:00:00Z');
  await givenArticles(app, [
    ...cases.map(([text]) => ({ text, publishedAt })),
    { title: 'Library closes after flood', text: 'The library closed for repairs.', publishedAt },
    { title: 'Dam completed', text: 'The dam was completed in the 1930s.', publishedAt },
    { title: 'Pier widened', text: 'The pier was widened long ago.', publishedAt },
    { title: 'Wall designed by prisoners', text: 'The wall was designed in a camp.', publishedAt },
  ]);
  cases.push(
    ['', 'When did the library close?', ['2020-03-11']],
    ['', 'When was the dam completed?', ['1930s']],
    ['', 'When was the pier widened?', ['long ago']],
    ['', 'When was the wall designed?', []],
  );
  for (const [, question, answers] of cases) {
    const { ask } = await app.visitor.ask(`{ ask(question: "${question}") { answers { text } } }`);
    expect
      .soft(
        ask.answers.map(({ text }) => text),
        question,
      )
      .toEqual(answers);
  }
});
