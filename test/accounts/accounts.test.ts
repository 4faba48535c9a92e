import jwt from 'jsonwebtoken';
import { expect, test } from 'vitest';
import { readSetting } from '../../src/platform/index.js';
import { advanceClock, graphqlClient, startTestApp, type TestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

const LOGIN = `mutation ($email: String!, $password: String!) {
  login(email: $email, password: $password) { token user { id role email } }
}`;
const CREATE_USER = 'mutation ($input: CreateUserInput!) { createUser(input: $input) { id } }';
const UPDATE_USER =
  'mutation ($id: ID!, $input: UpdateUserInput!) { updateUser(id: $id, input: $input) { id } }';
const ME = '{ me { name role } }';
const WRITER = {
  email: 'Writer@Example.org',
  name: 'Sample Writer',
  password: 'correct horse',
  role: 'AUTHOR',
};

async function signIn(app: TestApp, password = WRITER.password) {
  const { login } = await app.visitor.ask(LOGIN, { email: ' writer@example.ORG', password });
  return { ...graphqlClient(app.origin, login.token), user: login.user };
}

async function givenWriter() {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  await admin.ask(CREATE_USER, { input: WRITER });
  return { app, admin, writer: await signIn(app) };
}

test('a new account signs in, whatever the letter case of its address', async () => {
  const { app, writer } = await givenWriter();
  expect(writer.user).toMatchObject({ role: 'AUTHOR', email: 'writer@example.org' });
  expect(await writer.ask(ME)).toEqual({ me: { name: 'Sample Writer', role: 'AUTHOR' } });
  expect(await app.visitor.ask(ME)).toEqual({ me: null });
  expect(JSON.stringify(await app.ctx.db.query('select * from users'))).not.toContain(WRITER.password);
});

test('a wrong password and an unknown address get the same answer', async () => {
  const { app } = await givenWriter();
  const wrong = await app.visitor.refused(LOGIN, { email: WRITER.email, password: 'wrong' });
  expect(wrong.code).toBe('UNAUTHENTICATED');
  expect(await app.visitor.refused(LOGIN, { email: 'nobody@example.org', password: 'wrong' })).toEqual(wrong);
});

test('only an admin makes accounts, and bad ones are refused with the cause', async () => {
  const { app, admin } = await givenWriter();
  const moderator = await app.signInAs('MODERATOR');
  expect((await app.visitor.refused(CREATE_USER, { input: WRITER })).code).toBe('UNAUTHENTICATED');
  expect((await moderator.refused(CREATE_USER, { input: WRITER })).code).toBe('FORBIDDEN');
  expect((await admin.refused(CREATE_USER, { input: WRITER })).code).toBe('CONFLICT');
  expect(
    await admin.refused(CREATE_USER, { input: { ...WRITER, email: 'nope', password: 'short' } }),
  ).toEqual({
    code: 'BAD_USER_INPUT',
    message: 'email: must be an e-mail address; password: must have at least 8 characters',
  });
});

test('a bad token does not keep its holder from signing in, and opens nothing else', async () => {
  const { app, writer } = await givenWriter();
  await writer.ask('mutation { logout }');
  for (const token of [writer.token, 'nonsense']) {
    const client = graphqlClient(app.origin, token);
    expect((await client.ask(LOGIN, WRITER)).login.user.id).toBe(writer.user.id);
    await client.ask('mutation { __typename requestPasswordReset(email: "writer@example.org") }');
    for (const other of [
      '{ login: me { id } }',
      'mutation { register(email: "a@example.org") logout }',
      '{',
    ]) {
      expect((await client.refused(other)).message).toMatch(/Sign in again/);
    }
  }
});

test('a token stops working when it expires, is tampered with or is revoked', async () => {
  const { app, writer } = await givenWriter();
  const [header, claims] = writer.token!.split('.');
  const unsignedHeader = Buffer.from('{"alg":"none"}').toString('base64url');
  for (const token of [`${header}.${claims}.AAAA`, `${unsignedHeader}.${claims}.`, 'nonsense']) {
    expect((await graphqlClient(app.origin, token).refused(ME)).code).toBe('UNAUTHENTICATED');
  }

  const elsewhere = await signIn(app);
  await writer.ask('mutation { logout }');
  expect((await writer.refused(ME)).code).toBe('UNAUTHENTICATED');
  expect((await elsewhere.ask(ME)).me).not.toBeNull();

  advanceClock(8 * 24 * 3_600_000);
  expect((await elsewhere.refused(ME)).message).toMatch(/expired/);
});

test('a changed password ends earlier sessions', async () => {
  const { app, writer } = await givenWriter();
  const change =
    'mutation ($old: String!) { changePassword(currentPassword: $old, newPassword: "battery staple") { token } }';
  expect((await writer.refused(change, { old: 'wrong' })).code).toBe('FORBIDDEN');
  const { changePassword } = await writer.ask(change, { old: WRITER.password });
  expect((await writer.refused(ME)).code).toBe('UNAUTHENTICATED');
  expect((await graphqlClient(app.origin, changePassword.token).ask(ME)).me).not.toBeNull();
  expect((await signIn(app, 'battery staple')).user.id).toBe(writer.user.id);
});

test('a changed role or a disabled account takes effect at once, but the last admin stays', async () => {
  const { app, admin, writer } = await givenWriter();
  await admin.ask(UPDATE_USER, { id: writer.user.id, input: { role: 'READER' } });
  expect((await writer.ask(ME)).me.role).toBe('READER');
  await admin.ask(UPDATE_USER, { id: writer.user.id, input: { disabled: true } });
  expect((await writer.refused(ME)).code).toBe('UNAUTHENTICATED');
  expect((await app.visitor.refused(LOGIN, WRITER)).code).toBe('UNAUTHENTICATED');
  expect((await admin.refused(UPDATE_USER, { id: admin.id, input: { role: 'READER' } })).code).toBe(
    'CONFLICT',
  );
  expect((await admin.refused(UPDATE_USER, { id: 'x', input: {} })).code).toBe('NOT_FOUND');
});

test('an API key reads with its role until it is revoked', async () => {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  await givenArticles(app, [{ title: 'For staff', isPublic: false }]);
  const create =
    'mutation ($role: Role!) { createApiKey(name: "Site", role: $role) { secret apiKey { id } } }';
  const count = '{ articles { totalCount } }';
  const { createApiKey: readerKey } = await admin.ask(create, { role: 'READER' });
  const { createApiKey: staffKey } = await admin.ask(create, { role: 'AUTHOR' });
  const staffSite = graphqlClient(app.origin, staffKey.secret);

  expect((await graphqlClient(app.origin, readerKey.secret).ask(count)).articles.totalCount).toBe(0);
  expect((await staffSite.ask(count)).articles.totalCount).toBe(1);
  expect(JSON.stringify(await app.ctx.db.query('select * from api_keys'))).not.toContain(staffKey.secret);

  await admin.ask('mutation ($id: ID!) { revokeApiKey(id: $id) }', { id: staffKey.apiKey.id });
  expect((await staffSite.refused(count)).code).toBe('UNAUTHENTICATED');
  expect((await admin.ask('{ apiKeys { id } }')).apiKeys).toEqual([readerKey.apiKey]);
});

test('what the database holds is not enough to make a token', async () => {
  const { ctx, origin, signInAs } = await startTestApp();
  const admin = await signInAs('ADMIN');
  const key = Buffer.from(await readSetting<string>(ctx.db, 'tokenSigningKey'), 'base64');
  const withClaim = (jti: string) => graphqlClient(origin, jwt.sign({ sub: admin.id, jti }, key));
  await withClaim(jwt.decode(admin.token).jti).ask(ME);
  const [stored] = await ctx.db.query<{ id: string }>('select id from sessions');
  expect((await withClaim(stored.id).refused(ME)).code).toBe('UNAUTHENTICATED');
});
