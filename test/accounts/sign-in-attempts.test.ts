import supertest from 'supertest';
import { expect, test } from 'vitest';
import { advanceClock, startTestApp } from '../support/app.js';

test('guessing a password is stopped for a while, and its owner elsewhere is not', async () => {
  const app = await startTestApp({ GLEANER_TRUST_PROXY: '127.0.0.1' });
  const admin = await app.signInAs('ADMIN');
  await admin.ask(`mutation {
    createUser(input: { email: "desk@example.org", name: "Desk", password: "correct horse", role: READER }) { id }
  }`);
  async function signIn(password: string, address: string) {
    const query = `mutation { login(email: "desk@example.org", password: "${password}") { token } }`;
    const { body } = await supertest(app.origin)
      .post('/graphql')
      .set('X-Forwarded-For', address)
      .send({ query });
    return body.errors?.[0].extensions.code ?? 'signed in';
  }

  const answers = await Promise.all(Array.from({ length: 23 }, () => signIn('a guess', '192.0.2.1')));
  expect(answers.filter((answer) => answer === 'RATE_LIMITED')).toHaveLength(3);
  expect(await signIn('correct horse', '192.0.2.1')).toBe('RATE_LIMITED');
  expect(await signIn('correct horse', '192.0.2.2')).toBe('signed in');
  advanceClock(15 * 60_000);
  expect(await signIn('correct horse', '192.0.2.1')).toBe('signed in');
}, 60_000);
