import { readFileSync } from 'node:fs';
import supertest from 'supertest';
import { expect, test } from 'vitest';
import { RATE_LIMITS } from '../../src/platform/rate-limit-settings.js';
import { advanceClock, startTestApp } from '../support/app.js';
import { headersOf, keyOf } from '../support/callers.js';
import { png } from '../support/images.js';

const BEHIND_PROXY = { GLEANER_TRUST_PROXY: '127.0.0.1', GLEANER_WRONG_PASSWORDS: '2' };
const [WRONG, LIMITED] = ['UNAUTHENTICATED', 'RATE_LIMITED'];

const login = (password: string, name = 'desk') =>
  `mutation { login(email: "${name}@example.org", password: "${password}") { token } }`;
const register = (name: string) => `mutation { register(email: "${name}@example.org") }`;
const [GUESS, RIGHT] = [login('a guess'), login('correct horse')];

async function start(settings: Record<string, string>) {
  const app = await startTestApp(settings);
  const admin = await app.signInAs('ADMIN');
  await admin.ask(`mutation {
    createUser(input: { email: "desk@example.org", name: "Desk", password: "correct horse", role: READER }) { id }
  }`);
  async function errorOf(query: string, address: string, client = app.visitor) {
    const request = supertest(app.origin)
      .post('/graphql')
      .set(headersOf(client))
      .set('X-Forwarded-For', address);
    return (await request.send({ query })).body.errors?.[0];
  }
  const send = async (...request: Parameters<typeof errorOf>) =>
    (await errorOf(...request))?.extensions.code ?? 'done';
  return { ...app, admin, errorOf, send };
}

test('guessing a password is stopped for a while, and its owner elsewhere is not', async () => {
  const { send } = await start(BEHIND_PROXY);
  const answers = await Promise.all(Array.from({ length: 5 }, () => send(GUESS, '192.0.2.1')));
  expect(answers.sort()).toEqual([LIMITED, LIMITED, LIMITED, WRONG, WRONG]);
  expect(await send(RIGHT, '192.0.2.1')).toBe(LIMITED);
  expect(await send(RIGHT, '192.0.2.2')).toBe('done');
  advanceClock(15 * 60_000);
  expect(await send(RIGHT, '192.0.2.1')).toBe('done');
});

test('one client is one IPv4 address or IPv6 /64, however it is written and whatever it claims', async () => {
  const { send } = await start({
    GLEANER_TRUST_PROXY: '127.0.0.1, 10.0.0.0/8',
    GLEANER_MAILS_PER_CLIENT: '1',
  });
  const clients = [
    ['192.0.2.1', '::ffff:192.0.2.1', '192.0.2.1:50123', '198.51.100.7, 192.0.2.1', '192.0.2.1, 10.1.1.1'],
    ['192.0.2.2'],
    ['2001:db8:0:1::1', '2001:DB8:0:1:ffff::2', '[2001:db8:0:1::3]:50123'],
    ['2001:db8:0:2::1'],
    ['nonsense', 'other nonsense'],
  ];
  for (const [index, [first, ...others]] of clients.entries()) {
    expect(await send(register(`client${index}`), first), first).toBe('done');
    for (const address of others) expect(await send(register('another'), address), address).toBe(LIMITED);
  }
});

test.for([
  ['is believed from this machine by default', '', 'done'],
  ['is ignored when no proxy is trusted', 'none', LIMITED],
  ['is ignored from an address that is not listed', '10.0.0.0/8', LIMITED],
])('X-Forwarded-For %s', async ([, trusted, second]) => {
  const { send } = await start({ GLEANER_MAILS_PER_CLIENT: '1', GLEANER_TRUST_PROXY: trusted });
  expect(await send(register('a'), '192.0.2.1')).toBe('done');
  expect(await send(register('b'), '192.0.2.2')).toBe(second);
});

test('guesses at many accounts, or from many addresses, are stopped too; right passwords use nothing up', async () => {
  const limits = { GLEANER_WRONG_PASSWORDS_PER_CLIENT: '2', GLEANER_WRONG_PASSWORDS_PER_ACCOUNT: '2' };
  const { send } = await start({ ...BEHIND_PROXY, ...limits });
  const answers = [];
  for (const name of ['a', 'b', 'c']) {
    answers.push(await send(RIGHT, '192.0.2.1'), await send(login('guess', name), '192.0.2.1'));
  }
  expect(answers).toEqual(['done', WRONG, 'done', WRONG, LIMITED, LIMITED]);
  for (const [host, code] of [WRONG, WRONG, LIMITED].entries()) {
    expect(await send(GUESS, `198.51.100.${host}`)).toBe(code);
  }
});

test('an account, a disabled one and an unknown address get the same answers', async () => {
  const { admin, errorOf, signInAs } = await start(BEHIND_PROXY);
  const { id } = await signInAs('READER');
  await admin.ask(`mutation {
    updateUser(id: ${id}, input: { email: "gone@example.org", password: "a long guess", disabled: true }) { id } }`);
  for (const code of [WRONG, WRONG, LIMITED]) {
    const errors = await Promise.all(
      ['desk', 'gone', 'none'].map((name) => errorOf(login('a long guess', name), '192.0.2.1')),
    );
    expect(errors[0].extensions.code).toBe(code);
    expect(errors).toEqual([errors[0], errors[0], errors[0]]);
  }
});

test("by default a site's server can register many visitors from one address", async () => {
  const { send } = await start({});
  const answers = await Promise.all(
    Array.from({ length: 120 }, (_, index) => send(register(`v${index}`), '')),
  );
  expect(new Set(answers)).toEqual(new Set(['done']));
});

test("one visitor's retries cost the others nothing, and an API key has no limit as a client", async () => {
  const app = await start({
    GLEANER_MAILS_PER_CLIENT: '2',
    GLEANER_MAILS_PER_MAILBOX: '1',
    GLEANER_WRONG_PASSWORDS_PER_CLIENT: '1',
  });
  const answers = [];
  for (const name of ['a', 'a', 'a', 'b', 'c']) answers.push(await app.send(register(name), ''));
  expect(answers).toEqual(['done', LIMITED, LIMITED, 'done', LIMITED]);

  const key = await keyOf(app, app.admin, 'READER');
  for (const name of ['c', 'd', 'e']) {
    expect([await app.send(register(name), '', key), await app.send(login('guess', name), '', key)]).toEqual([
      'done',
      WRONG,
    ]);
  }
  expect(await app.send(register('c'), '', key)).toBe(LIMITED);
});

test("an account's uploads, exports and password checks follow their settings", async () => {
  const settings = {
    GLEANER_UPLOADS_PER_DAY: '1',
    GLEANER_DATA_EXPORTS_PER_HOUR: '1',
    GLEANER_WRONG_PASSWORDS: '1',
  };
  const { admin, origin, send } = await start(settings);
  const round = async () => [
    (await fetch(`${origin}/media`, { method: 'POST', body: png(), headers: headersOf(admin) })).status,
    await send('{ myData }', '', admin),
    await send('mutation { deleteMyAccount(password: "a guess") }', '', admin),
  ];
  expect(await round()).toEqual([201, 'done', 'FORBIDDEN']);
  expect(await round()).toEqual([429, LIMITED, LIMITED]);
});

test('the manual gives each limit with its default', () => {
  const manual = readFileSync('docs/settings.md', 'utf8');
  for (const [name, { times }] of Object.entries(RATE_LIMITS)) {
    expect(manual).toMatch(new RegExp(`\`${name}\` +\\| ${times.toLocaleString('en')} `));
  }
});
