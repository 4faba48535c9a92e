import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { queueMail, retryDeliveries, siteUrl } from '../../src/platform/index.js';
import { advanceClock, startTestApp } from '../support/app.js';
import { startMailbox } from '../support/mailbox.js';

const MAIL = { to: 'reader@example.org', subject: 'Hello', text: 'Some words.' };
const LOG = 'select status, tries, content from deliveries order by id';

test('mail goes out exactly when its transaction commits, and its subject stays text', async () => {
  const mailbox = await startMailbox();
  const app = await startTestApp({ ...mailbox.settings, GLEANER_MAIL_FROM: 'The desk <desk@example.org>' });
  const undone = app.ctx.transaction(async (tx) => {
    await queueMail(tx, MAIL);
    throw new Error('Undone');
  });
  await expect(undone).rejects.toThrow('Undone');
  const file = { filename: 'a.bin', contentType: 'application/octet-stream', content: Uint8Array.of(0, 255) };
  const subject = 'Новини\r\nBcc: other@example.org';
  await app.ctx.transaction((tx) => queueMail(tx, { ...MAIL, subject, attachments: [file] }));
  await app.drainJobs();

  expect(mailbox.received).toMatchObject([
    { recipients: [MAIL.to], subject: 'Новини Bcc: other@example.org' },
  ]);
  expect(mailbox.received[0].from?.value).toEqual([{ name: 'The desk', address: 'desk@example.org' }]);
  expect([...mailbox.received[0].attachments[0].content]).toEqual([0, 255]);
  expect(siteUrl(app.ctx)).toBe(app.origin);
});

test('a passing refusal is tried again after a wait, a final one is not, and a secret is erased', async () => {
  const mailbox = await startMailbox();
  const app = await startTestApp(mailbox.settings);
  for (const code of [550, 451]) {
    mailbox.refuseWith(code);
    await app.ctx.transaction((tx) => queueMail(tx, { ...MAIL, confidential: true }));
    await app.drainJobs();
  }
  mailbox.refuseWith(null);
  for (const [wait, arrived] of [
    [0, 0],
    [61_000, 1],
  ]) {
    advanceClock(wait);
    await retryDeliveries(app.ctx);
    await app.drainJobs();
    expect(mailbox.received).toHaveLength(arrived);
  }
  expect(await app.ctx.db.query(LOG)).toEqual([
    { status: 'FAILED', tries: 1, content: null },
    { status: 'SENT', tries: 2, content: null },
  ]);
});

test('without SMTP, mail is written to the data folder', async () => {
  const app = await startTestApp();
  await app.ctx.transaction((tx) => queueMail(tx, MAIL));
  await app.drainJobs();
  const folder = join(app.ctx.config.dataDir, 'mail');
  const [name] = await readdir(folder);
  expect(await readFile(join(folder, name), 'utf8')).toContain('Subject: Hello');
});
