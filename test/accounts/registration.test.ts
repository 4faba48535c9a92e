import supertest from 'supertest';
import { expect, test } from 'vitest';
import { deleteExpiredTokens } from '../../src/accounts/index.js';
import { advanceClock, graphqlClient, startTestApp } from '../support/app.js';
import { startMailbox } from '../support/mailbox.js';

const EMAIL = 'reader@example.org';
const register = (email = EMAIL) => `mutation { register(email: "${email}") }`;
const requestReset = (email = EMAIL) => `mutation { requestPasswordReset(email: "${email}") }`;
const verify = (token) =>
  `mutation { session: verifyEmail(token: "${token}", name: "Reader", password: "first password") { token user { role email } } }`;
const reset = (token) =>
  `mutation { resetPassword(token: "${token}", password: "second password") { token } }`;
const login = (password) => `mutation { login(email: "${EMAIL}", password: "${password}") { token } }`;

async function start(settings = {}) {
  const mailbox = await startMailbox();
  const app = await startTestApp({ ...mailbox.settings, ...settings });
  async function linkAfter(query: string) {
    await app.visitor.ask(query);
    await app.drainJobs();
    return new URL(/http\S+/.exec(mailbox.received.at(-1)!.text!)![0]);
  }
  const tokenAfter = async (query: string) => (await linkAfter(query)).searchParams.get('token');
  const signUp = async () => (await app.visitor.ask(verify(await tokenAfter(register())))).session;
  return { ...app, mailbox, linkAfter, tokenAfter, signUp };
}

test('only the mailed token makes an account usable, and only once', async () => {
  const app = await start();
  const token = await app.tokenAfter(register(' Reader@Example.org'));
  expect((await app.visitor.refused(login(''))).code).toBe('UNAUTHENTICATED');
  expect((await app.visitor.refused(reset(token))).code).toBe('BAD_USER_INPUT');
  const stored = await app.ctx.db.query(
    'select t::text from mailed_tokens t union all select d::text from deliveries d',
  );
  expect(JSON.stringify(stored)).not.toContain(token);

  const answers = await Promise.all([app.visitor.send(verify(token)), app.visitor.send(verify(token))]);
  expect(answers.flatMap(({ data }) => data?.session.user ?? [])).toEqual([{ role: 'READER', email: EMAIL }]);
  await app.visitor.ask(login('first password'));
});

test('an unconfirmed registration keeps nobody from the address, and is forgotten', async () => {
  const app = await start();
  const admin = await app.signInAs('ADMIN');
  const token = await app.tokenAfter(register());
  await admin.ask(
    `mutation { createUser(input: { email: "${EMAIL}", name: "Desk", password: "desk password", role: AUTHOR }) { id } }`,
  );
  expect((await app.visitor.refused(verify(token))).code).toBe('BAD_USER_INPUT');

  const late = await app.tokenAfter(register('late@example.org'));
  expect((await admin.ask('{ users { totalCount } }')).users.totalCount).toBe(2);
  advanceClock(25 * 3_600_000);
  expect((await app.visitor.refused(verify(late))).code).toBe('BAD_USER_INPUT');
  await deleteExpiredTokens(app.ctx);
  expect(await app.ctx.db.query('select from users')).toHaveLength(2);
});

test('answers and limits are the same with and without an account', async () => {
  const app = await start();
  const { email } = await app.signInAs('READER');
  for (const request of [register, requestReset]) {
    for (let attempt = 0; attempt < 6; attempt++) {
      expect(await app.visitor.send(request(email))).toEqual(await app.visitor.send(request()));
    }
    expect((await app.visitor.refused(request())).code).toBe('RATE_LIMITED');
  }
  await app.drainJobs();
  const subjects = (address) => new Set(app.mailbox.sentTo(address).map((mail) => mail.subject));
  expect(subjects(email)).toEqual(new Set(['You already have an account', 'Reset your password']));
  expect(subjects(EMAIL)).toEqual(new Set(['Confirm your e-mail address']));
});

test('a reset ends sessions and other links, and its link lasts an hour', async () => {
  const app = await start();
  const session = graphqlClient(app.origin, (await app.signUp()).token);
  const [first, second] = [await app.tokenAfter(requestReset()), await app.tokenAfter(requestReset())];
  await app.visitor.ask(reset(first));
  expect((await session.refused('{ me { id } }')).code).toBe('UNAUTHENTICATED');
  expect((await app.visitor.refused(reset(second))).code).toBe('BAD_USER_INPUT');
  await app.visitor.ask(login('second password'));

  const late = await app.tokenAfter(requestReset());
  advanceClock(3_600_001);
  expect((await app.visitor.refused(reset(late))).code).toBe('BAD_USER_INPUT');
});

test('a link that went to an earlier address of the account stops working', async () => {
  const app = await start();
  const [admin, reader] = [await app.signInAs('ADMIN'), await app.signInAs('READER')];
  const token = await app.tokenAfter(requestReset(reader.email));
  await admin.ask(`mutation { updateUser(id: ${reader.id}, input: { email: "${EMAIL}" }) { id } }`);
  expect((await app.visitor.refused(reset(token))).code).toBe('BAD_USER_INPUT');
});

test('links lead to the front end, whatever host the request names', async () => {
  const app = await start({ GLEANER_FRONTEND_URL: 'https://news.example.org/' });
  await supertest(app.origin).post('/graphql').set('Host', 'other.example').send({ query: register() });
  await app.drainJobs();
  expect(app.mailbox.received[0]!.text).toContain('https://news.example.org/verify-email?token=');
});

test('without a front end, the link opens the console', async () => {
  const app = await start();
  const link = await app.linkAfter(register());
  expect(link.origin).toBe(app.origin);
  expect(await (await fetch(link, { headers: { accept: 'text/html' } })).text()).toContain('/console/main-');
  expect(await app.visitor.ask('{ registrationOpen }')).toEqual({ registrationOpen: true });
});

test('registration can be closed', async () => {
  const app = await start({ GLEANER_REGISTRATION: 'closed' });
  expect((await app.visitor.refused(register())).code).toBe('FORBIDDEN');
  expect(await app.visitor.ask('{ registrationOpen }')).toEqual({ registrationOpen: false });
});
