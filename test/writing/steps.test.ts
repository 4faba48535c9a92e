import { expect, test } from 'vitest';
import { givenArticles } from '../support/articles.js';
import { prose, startNewsroom, step } from '../support/newsroom.js';

const edit = (id: string, input: string, version = 2) =>
  `mutation { updateArticle(id: ${id}, input: { baseVersion: ${version}, ${input} }) { title text } }`;

test('an article is private until published, then sanitised, credited, analysed and searchable', async () => {
  const app = await startNewsroom();
  const [author, colleague] = [await app.signInAs('AUTHOR', 'Science desk'), await app.signInAs('AUTHOR')];
  const id = await app.draft(author, { html: '<p onclick="x()">The glacier moved.</p><script>x()</script>' });
  const query = `{ article(id: ${id}) { html byline summary publishedAt uniqueness } search(query: "glacier") { totalCount } }`;
  await author.ask(step('submitArticle', id));
  for (const outsider of [app.visitor, colleague]) {
    expect(await outsider.ask(query)).toEqual({ article: null, search: { totalCount: 0 } });
  }
  await app.moderator.ask(step('publishArticle', id));
  expect(await app.visitor.ask(query)).toEqual({
    article: {
      html: '<p>The glacier moved.</p>',
      byline: 'Science desk',
      summary: 'The glacier moved.',
      publishedAt: expect.any(String),
      uniqueness: null,
    },
    search: { totalCount: 1 },
  });
  await app.drainJobs();
});

test('steps out of order conflict, and each step belongs to its role', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const id = await app.draft(author, { html: '<script>x()</script>' });
  expect((await author.refused(step('submitArticle', id))).message).toMatch(/empty/);
  expect((await author.ask(edit(id, 'title: null, html: "Words."', 1))).updateArticle).toEqual({
    title: 'A story',
    text: 'Words.',
  });
  expect((await moderator.refused(step('publishArticle', id))).code).toBe('CONFLICT');
  expect((await colleague.refused(step('submitArticle', id))).code).toBe('NOT_FOUND');
  await author.ask(step('submitArticle', id));
  expect((await author.refused(step('submitArticle', id))).code).toBe('CONFLICT');
  expect((await author.refused(edit(id, 'title: "New"'))).code).toBe('CONFLICT');
  expect((await author.refused(step('publishArticle', id))).code).toBe('FORBIDDEN');

  await moderator.ask(`mutation { requestArticleChanges(id: ${id}, note: "Say more.") { id } }`);
  expect((await author.ask(`{ article(id: ${id}) { status reviews { verdict note } } }`)).article).toEqual({
    status: 'DRAFT',
    reviews: [{ verdict: 'CHANGES_REQUESTED', note: 'Say more.' }],
  });
  await author.ask(step('submitArticle', id));
  const replies = await Promise.all([1, 2, 3].map(() => moderator.send(step('publishArticle', id))));
  expect(replies.flatMap((reply) => reply.errors?.[0].extensions.code ?? [])).toEqual([
    'CONFLICT',
    'CONFLICT',
  ]);
  expect((await colleague.refused(edit(id, 'title: "New"'))).code).toBe('FORBIDDEN');
  expect((await moderator.ask(edit(id, 'title: "New"'))).updateArticle.title).toBe('New');
  const [gathered] = await givenArticles(app, [{ title: 'Gathered' }]);
  expect((await moderator.refused(edit(gathered, 'title: "New"'))).code).toBe('CONFLICT');
});

test('staff see how much of a submitted article was copied', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  await givenArticles(app, [{ title: 'Source', text: prose('wire'), isPublic: false }]);
  const uniquenessOf = async (html: string) =>
    (await author.ask(step('submitArticle', await app.draft(author, { html }), 'uniqueness'))).result
      .uniqueness;
  expect(await uniquenessOf(prose('wire'))).toBe(0);
  expect(await uniquenessOf(prose('own'))).toBe(1);
  expect(await uniquenessOf(`${prose('wire')} ${prose('half')}`)).toBeCloseTo(0.5, 1);
});
