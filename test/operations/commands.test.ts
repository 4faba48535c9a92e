import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startTestApp } from '../support/app.js';
import { gleaner, gleanerReading, gleanerWorker } from '../support/cli.js';
import { startMailbox } from '../support/mailbox.js';
import { succeed } from './support.js';

// Each test starts several processes.
vi.setConfig({ testTimeout: 180_000 });

const LOGIN =
  'mutation ($email: String!, $password: String!) { login(email: $email, password: $password) { token } }';

test('the operator can give the admin a new password, which ends the old sessions', async () => {
  const { environment, visitor, signInAs } = await startTestApp();
  const admin = await signInAs('ADMIN');
  const { stdout } = await succeed(['reset-password'], environment);
  await visitor.ask(LOGIN, { email: admin.email, password: stdout.trim() });
  expect((await admin.refused('{ me { id } }')).code).toBe('UNAUTHENTICATED');

  const { email } = await signInAs('ADMIN');
  expect(await gleaner(['reset-password'], environment)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(email),
  });
  const choose = (password: string) =>
    gleanerReading(password, ['reset-password', email.toUpperCase(), '--stdin'], environment);
  expect(await choose('short\n')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('8 characters'),
  });
  expect(await choose('мій новий пароль\r\n')).toMatchObject({ status: 0, stdout: '' });
  await visitor.ask(LOGIN, { email, password: 'мій новий пароль' });
});

test('the doctor passes a sound installation, and names what is wrong with another', async () => {
  const app = await startTestApp({ ...(await startMailbox()).settings, GLEANER_SECRET_KEY: 'k'.repeat(32) });
  await app.signInAs('ADMIN');
  await app.startBackgroundWork();
  const findings = JSON.parse((await succeed(['doctor', '--json'], app.environment)).stdout);
  expect(findings.length).toBeGreaterThan(8);
  expect(findings.filter(({ subject, verdict }) => verdict !== 'ok' && subject !== 'data folder')).toEqual(
    [],
  );

  const refusing = createServer((socket) => socket.end('554 No service here\r\n')).listen(0, '127.0.0.1');
  await once(refusing, 'listening');
  onTestFinished(() => void refusing.close());
  const sick = await gleaner(['doctor'], {
    ...app.environment,
    SMTP_URL: `smtp://127.0.0.1:${refusing.address().port}`,
    GLEANER_CACHE: '1',
    GLEANER_TLS_CERT: 'no-such.pem',
    GLEANER_TLS_KEY: 'no-such.key',
  });
  expect(sick.status).toBe(1);
  expect(sick.stdout).toMatch(/^fault +mail .*SMTP_URL/m);
  expect(sick.stdout).toMatch(/^fault +certificate .*GLEANER_TLS_CERT/m);
  expect(sick.stdout).toMatch(/^warning +settings +GLEANER_CACHE is not/m);
  expect(await gleaner(['doctor'], { ...app.environment, PORT: 'web' })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^fault +start +PORT: must be/),
  });
});

test('the log warns of a mistyped setting', async () => {
  const { environment } = await startTestApp({ GLEANER_LOG_LEVEL: 'warn' });
  const { output } = await gleanerWorker({ ...environment, GLEANER_SECRETKEY: 'k'.repeat(32) });
  await vi.waitFor(() => expect(output.stderr).toContain('GLEANER_SECRETKEY is not one of'));
});
