import supertest from 'supertest';
import { expect, test } from 'vitest';
import { graphqlClient, startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

const UNCACHED = { GLEANER_CACHE_MB: '0' };

test('a request gets the same reply before and after its query has become known', async () => {
  const app = await startTestApp(UNCACHED);
  await givenArticles(app, [{ title: 'News' }]);
  const query = `query List($first: Int) { articles(first: $first) { nodes { title } } } query Name { __typename }`;
  const requests = [
    { operationName: 'List', variables: { first: 9999 } },
    { operationName: 'List', variables: { first: 'many' } },
    { operationName: 'List', variables: [1] },
    { operationName: 'List', extensions: { persistedQuery: { version: 1, sha256Hash: 'wrong' } } },
    { operationName: null },
    { operationName: 'List', variables: { first: 1 } },
    { operationName: 'Name' },
  ];
  async function sendAll() {
    const replies = [];
    for (const accept of ['application/json', 'application/graphql-response+json', 'image/png']) {
      for (const request of requests) {
        const { status, headers, body } = await supertest(app.origin)
          .post('/graphql')
          .accept(accept)
          .send({ query, ...request });
        const errors = body.errors?.map(({ message, extensions }) => [message, extensions.code]);
        replies.push([status, headers['content-type'], headers['cache-control'], body.data, errors]);
      }
    }
    return replies;
  }
  const first = await sendAll();
  expect(first.slice(0, 7).map(([status]) => status)).toEqual([200, 400, 400, 400, 400, 200, 200]);
  expect(await sendAll()).toEqual(first);
});

test('callers who ask for articles at the same moment each get their own, by their own rights', async () => {
  const app = await startTestApp(UNCACHED);
  const ids = await givenArticles(app, [{ title: 'Open' }, { title: 'Private', isPublic: false }]);
  const admin = await app.signInAs('ADMIN');
  const { createApiKey } = await admin.ask(
    'mutation { createApiKey(name: "Desk", role: AUTHOR) { secret } }',
  );
  const desk = graphqlClient(app.origin, createApiKey.secret);
  const titlesFor = (client) =>
    Promise.all(
      [...ids, 'nonsense\0', ids[0]].map(async (id) => {
        const { article } = await client.ask('query ($id: ID!) { article(id: $id) { title } }', { id });
        return article?.title;
      }),
    );
  for (let run = 0; run < 4; run++) {
    expect(await Promise.all([titlesFor(desk), titlesFor(app.visitor)])).toEqual([
      ['Open', 'Private', undefined, 'Open'],
      ['Open', undefined, undefined, 'Open'],
    ]);
  }
});

test('each variable that does not fit has an error of its own, in a new query and in a known one', async () => {
  const { visitor } = await startTestApp(UNCACHED);
  const query =
    'query ($first: Int, $after: String) { articles(first: $first, after: $after) { nodes { id } } }';
  for (let run = 0; run < 2; run++) {
    expect((await visitor.send(query, { first: 'many', after: 4 })).errors).toEqual([
      { message: expect.stringMatching(/^Variable "\$first"/), extensions: { code: 'BAD_USER_INPUT' } },
      { message: expect.stringMatching(/^Variable "\$after"/), extensions: { code: 'BAD_USER_INPUT' } },
    ]);
    await visitor.ask(query);
  }
});
