import { expect, test } from 'vitest';
import { countStatements } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { startNewsroom } from '../support/newsroom.js';

const POST = `mutation ($articleId: ID!, $text: String!, $parentId: ID) {
  postComment(articleId: $articleId, text: $text, parentId: $parentId) { id text status tonality } }`;
const EDIT = 'mutation ($id: ID!, $text: String!) { editComment(id: $id, text: $text) { text status } }';
const SPAM = 'Check out my channel and subscribe! http://videos.example.com';
const DOUBTFUL = 'https://elsewhere.example.org/page';

async function start(settings?: Record<string, string>) {
  const app = await startNewsroom(settings);
  const [reader, other] = [await app.signInAs('READER'), await app.signInAs('READER')];
  const [articleId] = await givenArticles(app, [{ text: 'The bridge has opened.' }]);
  return {
    ...app,
    reader,
    other,
    articleId,
    post: async (text, parentId?, writer = reader) =>
      (await writer.ask(POST, { articleId, text, parentId })).postComment,
    mark: (id, spam) => app.moderator.ask(`mutation { markComment(id: ${id}, spam: ${spam}) { id } }`),
    thread: async (client, selection = 'nodes { text }', paging = 'first: 20') =>
      (await client.ask(`{ article(id: ${articleId}) { comments(${paging}) { ${selection} } } }`)).article
        .comments,
  };
}

test('a comment keeps its text as typed and gets a tone', async () => {
  const app = await start();
  const text = 'Wonderful <b>work</b> & an excellent read.\nThanks!';
  expect(await app.post(text)).toMatchObject({ text, status: 'VISIBLE', tonality: 'POSITIVE' });
  expect((await app.post('Це жахлива трагедія.')).tonality).toBe('NEGATIVE');
});

test('comments go only on released articles that the caller may read, and within limits', async () => {
  const app = await start({ GLEANER_COMMENTS_PER_HOUR: '7' });
  const [hidden, another, paid] = await givenArticles(app, [
    { isPublic: false },
    { title: 'Another' },
    { price: { amount: 100, currency: 'USD' }, paywallTeaser: { text: 'Soon', html: '<p>Soon</p>' } },
  ]);
  const draft = await app.draft(app.moderator);
  const codeOf = async (input, client = app.reader) =>
    (await client.refused(POST, { articleId: app.articleId, text: 'Words', ...input })).code;
  expect(await codeOf({ articleId: hidden })).toBe('NOT_FOUND');
  expect(await codeOf({ articleId: paid })).toBe('FORBIDDEN');
  expect(await codeOf({ articleId: draft })).toBe('NOT_FOUND');
  expect(await codeOf({ articleId: draft }, app.moderator)).toBe('CONFLICT');
  expect(await codeOf({ articleId: another, parentId: (await app.post('First')).id })).toBe('BAD_USER_INPUT');
  expect(await codeOf({ text: ' \n' })).toBe('BAD_USER_INPUT');
  expect(await codeOf({ text: 'a'.repeat(10_001) })).toBe('BAD_USER_INPUT');

  const { postComment } = await app.moderator.ask(POST, { articleId: hidden, text: 'For staff' });
  expect(await app.reader.ask(`{ comment(id: ${postComment.id}) { text } }`)).toEqual({ comment: null });
  await app.post('One more');
  await app.post('The last');
  expect(await codeOf({})).toBe('RATE_LIMITED');
});

test('held and spam comments are seen only by their writer and moderators', async () => {
  const app = await start();
  const [held, spam] = [await app.post(DOUBTFUL), await app.post(SPAM)];
  expect([held.status, spam.status]).toEqual(['HELD', 'SPAM']);
  for (const client of [app.visitor, app.other]) {
    expect(await app.thread(client, 'nodes { id } totalCount')).toEqual({ nodes: [], totalCount: 0 });
    expect(await client.ask(`{ comment(id: ${held.id}) { id } }`)).toEqual({ comment: null });
  }
  for (const client of [app.reader, app.moderator]) expect((await app.thread(client)).nodes).toHaveLength(2);
  expect((await app.reader.ask('{ myComments { totalCount } }')).myComments.totalCount).toBe(2);
  const queue = '{ comments { nodes { id spamSignals } } }';
  expect((await app.reader.refused(queue)).code).toBe('FORBIDDEN');
  expect((await app.moderator.ask(queue)).comments.nodes).toEqual([
    { id: held.id, spamSignals: ['link', 'bare link'] },
  ]);

  await app.mark(held.id, false);
  expect((await app.thread(app.visitor)).nodes).toEqual([{ text: DOUBTFUL }]);
});

test('a deleted or hidden comment keeps an empty place only while it has replies', async () => {
  const app = await start();
  const top = await app.post('Top');
  const middle = await app.post('Middle', top.id);
  const last = await app.post('Last', middle.id, app.other);
  const remove = (id) => `mutation { deleteComment(id: ${id}) }`;
  expect((await app.other.refused(remove(top.id))).code).toBe('FORBIDDEN');
  await app.reader.ask(remove(top.id));
  await app.mark(middle.id, true);

  const fields = 'text deleted author { id }';
  const empty = { text: '', deleted: true, author: null };
  expect(
    await app.thread(
      app.visitor,
      `nodes { ${fields} replies { nodes { ${fields} replies { nodes { text } } } } }`,
    ),
  ).toEqual({
    nodes: [{ ...empty, replies: { nodes: [{ ...empty, replies: { nodes: [{ text: 'Last' }] } }] } }],
  });
  await app.other.ask(remove(last.id));
  expect((await app.thread(app.visitor)).nodes).toEqual([]);
});

test('an edit is screened again, and cannot undo a verdict', async () => {
  const app = await start();
  const { id } = await app.post('A fair point.');
  const edit = async (text) => (await app.reader.ask(EDIT, { id, text })).editComment;
  expect((await app.moderator.refused(EDIT, { id, text: 'Other words' })).code).toBe('FORBIDDEN');
  expect(await edit('A very fair point.')).toEqual({ text: 'A very fair point.', status: 'VISIBLE' });
  expect((await edit(SPAM)).status).toBe('SPAM');
  await app.mark(id, true);
  expect((await edit('A fair point.')).status).toBe('HELD');
});

test('threads are paged, and cost as many statements when long as when short', async () => {
  const app = await start();
  const selection = 'totalCount nodes { author { name } replies { totalCount nodes { parent { id } } } }';
  const cost = () => countStatements(() => app.thread(app.visitor, selection));
  await app.post('Reply', (await app.post('Number 0')).id);
  await cost();
  const short = await cost();
  for (let number = 1; number < 8; number++) await app.post('Reply', (await app.post(`Number ${number}`)).id);
  expect(await cost()).toBe(short);

  const { pageInfo } = await app.thread(app.visitor, 'pageInfo { endCursor hasNextPage }', 'first: 6');
  expect(pageInfo.hasNextPage).toBe(true);
  expect(
    await app.thread(app.visitor, 'totalCount nodes { text }', `after: "${pageInfo.endCursor}"`),
  ).toEqual({
    totalCount: 8,
    nodes: [{ text: 'Number 6' }, { text: 'Number 7' }],
  });
  expect(
    (await app.visitor.ask(`{ article(id: ${app.articleId}) { commentCount } }`)).article.commentCount,
  ).toBe(16);
});

test('the filter learns from a verdict at once, and unlearns when it is reversed', async () => {
  const app = await start();
  const pitch = (ending) => `Zorbex lunar tonic restores vigour overnight, ${ending}`;
  const first = await app.post(pitch('friends'));
  expect(first.status).toBe('VISIBLE');
  await app.mark(first.id, true);
  expect((await app.post(pitch('truly'))).status).not.toBe('VISIBLE');
  expect((await app.post('The bridge took far too long to build.')).status).toBe('VISIBLE');
  await app.mark(first.id, false);
  expect((await app.post(pitch('really'))).status).toBe('VISIBLE');
});

test('a long comment that is pasted again and again is held, and a short one is not', async () => {
  const app = await start();
  const statuses = async (text) =>
    [
      await app.post(text),
      await app.post(text, null, app.other),
      await app.post(text, null, await app.signInAs('READER')),
    ].map((c) => c.status);
  expect(await statuses('The mayor has known about all this for years.')).toEqual([
    'VISIBLE',
    'VISIBLE',
    'HELD',
  ]);
  expect(await statuses('Thank you!')).toEqual(['VISIBLE', 'VISIBLE', 'VISIBLE']);
});
