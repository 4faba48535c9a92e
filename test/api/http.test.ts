import { buildClientSchema, getIntrospectionQuery, isEnumType, isSpecifiedScalarType } from 'graphql';
import supertest from 'supertest';
import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';

test('every type, field and enum value is described', async () => {
  const app = await startTestApp();
  const schema = buildClientSchema(await app.visitor.ask(getIntrospectionQuery()));
  const undescribed = [];
  for (const type of Object.values(schema.getTypeMap())) {
    if (type.name.startsWith('__') || isSpecifiedScalarType(type)) continue;
    const fields = 'getFields' in type ? Object.values(type.getFields()) : [];
    const members = [type, ...fields, ...(isEnumType(type) ? type.getValues() : [])];
    undescribed.push(
      ...members.filter((member) => !member.description).map(({ name }) => `${type.name}.${name}`),
    );
  }
  expect(undescribed).toEqual([]);
});

test('an operation that is too costly or too long is refused, however often it is sent', async () => {
  const app = await startTestApp();
  const fields = Array.from({ length: 300 }, (_, index) => `t${index}: title`).join(' ');
  const wide = `query ($first: Int) { articles(first: $first) { nodes { ${fields} } } }`;
  for (let run = 0; run < 4; run++) {
    await app.visitor.ask(wide, { first: 1 });
    expect(await app.visitor.refused(wide, { first: 500 })).toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringMatching(/cost/),
    });
  }
  expect((await app.visitor.refused(`{ ${'__typename '.repeat(5000)} }`)).message).toMatch(/4000 tokens/);
});

test('a malformed request gets a coded error, never an internal one', async () => {
  const app = await startTestApp();
  const post = () => supertest(app.origin).post('/graphql').type('json');
  const replies = [
    await post().send('{"query":'),
    await post().send({}),
    await post().send({ query: '{ nothing }' }),
    await post().send({ query: 'query A { me { id } } query B { me { id } }' }),
    await post().send({ query: 'query ($id: ID!) { article(id: $id) { id } }' }),
    await post().send({ query: 'mutation { login(email: "a\\u0000", password: "b") { token } }' }),
    await post().send({ query: '{ me { id } }', variables: { padding: 'x'.repeat(5 * 2 ** 20) } }),
    await supertest(app.origin).post('/graphql').type('text').send('{ me { id } }'),
  ];
  expect(replies.map(({ status, body }) => [status, body.errors[0].extensions.code])).toEqual([
    [400, 'BAD_USER_INPUT'],
    [400, 'BAD_REQUEST'],
    [400, 'GRAPHQL_VALIDATION_FAILED'],
    [400, 'OPERATION_RESOLUTION_FAILURE'],
    [400, 'BAD_USER_INPUT'],
    [200, 'BAD_USER_INPUT'],
    [413, 'BAD_USER_INPUT'],
    [415, 'BAD_USER_INPUT'],
  ]);
});

test('a request that breaks the rules of GraphQL over HTTP is told which', async () => {
  const app = await startTestApp();
  const server = () => supertest(app.origin);
  const post = (body) => server().post('/graphql').send(body);
  const query = '{ __typename }';
  const replies = [
    await server().put('/graphql').send({ query }),
    await post({ query }).accept('image/png'),
    await post([{ query }]),
    await post({ query, variables: '{}' }),
    await post({ query, extensions: { persistedQuery: { version: 2 } } }),
    await server().get('/graphql').query({ query, variables: '{' }),
    await server().get('/graphql?query={a}&query={b}'),
    await post({ query: '{' }),
    await post({ query: `{ article(id: ${'['.repeat(3900)}` }),
    await post({ query: 'subscription { articleAdded { id } }' }),
  ];
  expect(replies.map(({ status, body }) => `${status} ${body.errors[0].extensions.code}`)).toEqual([
    '405 BAD_REQUEST',
    '406 BAD_REQUEST',
    '400 BAD_REQUEST',
    '400 BAD_REQUEST',
    '400 BAD_USER_INPUT',
    '400 BAD_REQUEST',
    '400 BAD_REQUEST',
    '400 GRAPHQL_PARSE_FAILED',
    expect.stringMatching(/^400 /),
    '400 BAD_USER_INPUT',
  ]);
});

test('answers and errors come in the type that the client prefers, and an error always says where it is', async () => {
  const app = await startTestApp();
  const type = 'application/graphql-response+json';
  for (const query of ['{ nothing }', ...Array(4).fill('{ articles(first: 9999) { totalCount } }')]) {
    const reply = await supertest(app.origin)
      .post('/graphql')
      .accept(`${type}, application/json;q=0.9`)
      .send({ query });
    expect([reply.type, reply.body.errors[0].locations]).toEqual([type, [{ line: 1, column: 3 }]]);
  }
});

test('an error about a variable does not repeat the password in it', async () => {
  const app = await startTestApp();
  const { message } = await app.visitor.refused(
    'mutation ($input: CreateUserInput!) { createUser(input: $input) { id } }',
    { input: { email: 'a@example.org', password: 'correct horse', role: 'READER' } },
  );
  expect(message).toContain('"name"');
  expect(message).not.toContain('correct horse');
});

test('queries also travel by GET, and mutations do not', async () => {
  const app = await startTestApp();
  const get = (query) => supertest(app.origin).get('/graphql').query({ query });
  expect((await get('{ me { id } }')).body).toEqual({ data: { me: null } });
  expect((await get('mutation { logout }')).status).toBe(405);
});

test('an idle connection stays open for longer than the minute in which a proxy reuses it', async () => {
  const app = await startTestApp();
  const { headers } = await fetch(`${app.origin}/healthz`);
  expect(Number(headers.get('keep-alive')?.replace('timeout=', ''))).toBeGreaterThan(60);
});

test('browsers are let in from the configured origins only', async () => {
  const app = await startTestApp({ GLEANER_CORS_ORIGINS: 'https://site.example.org' });
  const preflight = async (origin) =>
    (await supertest(app.origin).options('/graphql').set('Origin', origin)).headers[
      'access-control-allow-origin'
    ];
  expect(await preflight('https://site.example.org')).toBe('https://site.example.org');
  expect(await preflight('https://other.example.org')).toBeUndefined();
});

test('the GraphiQL page and all that it loads come from the server itself', async () => {
  const app = await startTestApp();
  const page = await supertest(app.origin).get('/graphql').accept('text/html').expect(200);
  const addresses = [...page.text.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, address]) => address);
  expect(addresses).toHaveLength(5);
  for (const address of addresses) await supertest(app.origin).get(address).expect(200);
  await supertest(app.origin).get('/graphiql/..%2Fsrc%2Findex.js').expect(404);
});

test('a query that nests too deeply is refused', async () => {
  const app = await startTestApp();
  const nested = (depth) => `{ categories { ${'parent { '.repeat(depth)} id ${'}'.repeat(depth)} } }`;
  await app.visitor.ask(nested(10));
  expect((await app.visitor.refused(nested(11))).message).toMatch(/depth limit of 12/);
});
