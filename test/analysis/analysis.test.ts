import { expect, test } from 'vitest';
import { measureUniqueness, runPipeline } from '../../src/pipeline/index.js';
import { countStatements, startTestApp } from '../support/app.js';
import { givenArticles, sendThroughPipeline } from '../support/articles.js';
import { day, ENGLISH, HINDI, prose, UKRAINIAN, written } from './samples.js';

const READ = 'query ($id: ID!) { article(id: $id) { language summary keywords { text } } }';

test('articles in three languages get their language, keywords and summary, whatever was declared', async () => {
  const app = await startTestApp();
  const cases = [
    [ENGLISH, 'uk', 'en', 'solar farm'],
    [UKRAINIAN, 'en', 'uk', 'сонячна електростанція'],
    [HINDI, null, 'hi', 'सौर ऊर्जा'],
  ] as const;
  for (const [sample, declared, language, keyword] of cases) {
    const [id] = await givenArticles(app, [{ ...sample, language: declared }]);
    const { article } = await app.visitor.ask(READ, { id });
    expect(article.language).toBe(language);
    expect(article.keywords.slice(0, 3)).toContainEqual({ text: keyword });
    expect(article.keywords.length).toBeLessThanOrEqual(10);
    expect(article.summary.slice(0, 50)).toBe(sample.text.slice(0, 50));
    expect(article.summary.split(' ').length).toBeLessThanOrEqual(70);
  }
});

test('a word that the whole store uses ranks below a rare one', async () => {
  const app = await startTestApp();
  const probe = { title: '', text: 'The council and the aqueduct.' };
  const [before] = await givenArticles(app, [probe]);
  await givenArticles(
    app,
    Array.from({ length: 20 }, () => ({ title: '', text: 'The council and the mayor.' })),
  );
  const [after] = await givenArticles(app, [probe]);
  expect((await app.visitor.ask(READ, { id: before })).article.keywords[0].text).toBe('council');
  expect((await app.visitor.ask(READ, { id: after })).article.keywords[0].text).toBe('aqueduct');
});

test('empty, huge and wordless articles do not sink their batch', async () => {
  const app = await startTestApp();
  const texts = ['', 'x'.repeat(3e6), prose(1, 4e5), '!.'.repeat(1e6), '𝒜😀'.repeat(1e5), 'null "a\\b" {c}'];
  const ids = await givenArticles(app, [...texts.map((text) => ({ text, html: '' })), ENGLISH]);
  const articles = await Promise.all(ids.map(async (id) => (await app.visitor.ask(READ, { id })).article));
  expect(articles[0].summary).toBeNull();
  expect(articles[2].summary).toMatch(/…$/);
  expect(articles.at(-1).keywords).toContainEqual({ text: 'solar farm' });
  for (const article of articles) expect(JSON.stringify(article).length).toBeLessThan(7000);
});

test('a batch takes the same statements however large, and a repeated one only looks', async () => {
  const app = await startTestApp();
  const batch = (from: number, length: number) =>
    Array.from({ length }, (_, n) => ({ text: prose(from + n) }));
  await givenArticles(app, batch(100, 1));
  const few = await countStatements(() => givenArticles(app, batch(0, 2)));
  let articleIds: string[] = [];
  expect(await countStatements(async () => (articleIds = await givenArticles(app, batch(2, 60))))).toBe(few);
  expect(await countStatements(() => runPipeline(app.ctx, articleIds))).toBe(1);
});

test('runs that overlap a change leave the results of the newest text', async () => {
  const app = await startTestApp();
  const articleIds = await givenArticles(app, [ENGLISH]);
  const run = () => sendThroughPipeline(app.ctx, articleIds);
  const rewrite = ({ title, text }: typeof HINDI) =>
    app.ctx.db.query('update articles set title = $1, text = $2, content_version = content_version + 1', [
      title,
      text,
    ]);
  await rewrite({ title: '', text: `${UKRAINIAN.text} `.repeat(400) });
  await Promise.all([run(), run(), rewrite(HINDI).then(run)]);
  const { article } = await app.visitor.ask(READ, { id: articleIds[0] });
  expect(article).toMatchObject({ language: 'hi', summary: expect.stringContaining('घाटी') });
});

test('uniqueness is the share of a text that no earlier article has', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { text: prose(1, 400) },
    { text: prose(2, 400), isPublic: false },
    { text: prose(3), ...written('SUBMITTED'), publishedAt: null },
    { text: prose(4), ...written('DRAFT'), publishedAt: null },
  ]);
  const cases = [
    [prose(5), 1],
    [prose(4), 1],
    [[prose(1, 30), prose(2, 30), prose(3, 30)].join('\n').toUpperCase(), 0],
    [`${prose(1, 25)} ${prose(6, 75)}`, 0.75],
    ['', 0],
  ] as const;
  const ids = await givenArticles(
    app,
    cases.map(([text]) => ({ text, ...written('PUBLISHED') })),
  );
  await givenArticles(app, [{ text: prose(5), publishedAt: day(1) }]);
  for (const [index, [, share]] of cases.entries()) {
    expect((await measureUniqueness(app.ctx, ids[index]!)).share).toBeCloseTo(share, 2);
  }
  await expect(measureUniqueness(app.ctx, 'nothing')).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('a German article gets no tone from English words, and no names from its nouns', async () => {
  const app = await startTestApp();
  const text =
    'Der Stadtrat hat beschlossen, in Berlin eine neue Schule zu bauen. Die Schule war lange geplant.';
  const [id] = await givenArticles(app, [{ title: 'Neue Schule', text }]);
  expect(await app.visitor.ask(`{ article(id: ${id}) { language tonality entities { name } } }`)).toEqual({
    article: { language: 'de', tonality: null, entities: [{ name: 'Berlin' }] },
  });
});

test('a shared date does not make two reports one story', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { title: '', text: 'दिल्ली में 5 मार्च 2026 को बाढ़ से भारी नुकसान हुआ। सरकार ने राहत शिविर खोले और सेना बुलाई।' },
    {
      title: '',
      text: 'Мер 5 березня 2026 року відкрив нову сонячну електростанцію. Вона забезпечить енергією школи.',
    },
  ]);
  expect((await app.visitor.ask('{ stories { totalCount } }')).stories.totalCount).toBe(2);
});
