import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UnsentMail1798761600102 } from '../../migrations/1798761600102-unsent-mail.js';
import { forgetOldDeliveries } from '../../src/audience/delivery/index.js';
import { queueMail, retryDeliveries } from '../../src/platform/index.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { startMailbox } from '../support/mailbox.js';
import { DAY, prose, startNewsroom, step } from '../support/newsroom.js';
import { resolveMailHostsToLoopback, serveSmtp } from './mail-server.js';

const MAIL = { to: 'reader@example.org', subject: 'Hello', text: 'Some words.' };

async function start(settings: Record<string, string> = {}) {
  const app = await startNewsroom({ GLEANER_SESSION_HOURS: '2000', ...settings });
  const admin = await app.signInAs('ADMIN');
  const log = async (filter = 'first: 100') =>
    (await admin.ask(`{ deliveries(${filter}) { nodes { id status fault } } }`)).deliveries.nodes;
  return {
    ...app,
    admin,
    log,
    /** The delivery after its first try. */
    async mail(fields: object = {}) {
      await app.ctx.transaction((tx) => queueMail(tx, { ...MAIL, ...fields }));
      await app.drainJobs();
      return (await log())[0];
    },
    /** A digest with this many subscribers. */
    async digestFor(count: number) {
      const articleIds = await givenArticles(app, [{ title: 'Comet', text: prose('a') }]);
      await app.drainJobs();
      const readers = await Promise.all(Array.from({ length: count }, () => app.signInAs('READER')));
      for (const reader of readers) {
        await reader.ask('mutation { subscribe(input: { interest: {} }) { id } }');
      }
      const id = await app.digest({ articleIds });
      const to = `(digestId: ${id}, audience: { allSubscribers: true })`;
      return {
        id,
        articleIds,
        readers,
        send: async () => (await app.moderator.ask(`mutation { n: sendDigest${to} }`)).n,
        audience: async () => (await app.moderator.ask(`{ n: digestAudienceCount${to} }`)).n,
        mailing: async () =>
          (
            await app.moderator.ask(
              `{ digestMailing(digestId: ${id}) { sent underWay unsent faults { fault count } } }`,
            )
          ).digestMailing,
      };
    },
  };
}

test('only a refusal of the recipient or of the size is final', async () => {
  const cases = [
    ['RCPT', '550 5.4.5 Daily user sending limit exceeded.', 'PENDING'],
    ['DATA', '550 5.4.5 Daily user sending limit exceeded.', 'PENDING'],
    ['RCPT', '554 5.7.1 <reader@example.org>: Relay access denied', 'PENDING'],
    ['RCPT', '550 relay not permitted', 'PENDING'],
    ['RCPT', '550 5.1.1 <desk@example.org>: Sender address rejected: User unknown', 'PENDING'],
    ['RCPT', '530 Must sign in first', 'PENDING'],
    ['RCPT', '552 5.2.2 Mailbox full', 'PENDING'],
    ['DATA', '554 Message rejected: Email address is not verified.', 'PENDING'],
    ['RCPT', '550 5.1.1 Recipient address rejected: User unknown in relay recipient table', 'FAILED'],
    ['RCPT', '550 No such user <sender@relay.example.org>', 'FAILED'],
    ['DATA', '552 5.3.4 Message too big', 'FAILED'],
  ];
  let [stage, reply] = ['', ''];
  const refusalAt = (now: string) =>
    now === stage ? Object.assign(new Error(reply.slice(4)), { responseCode: parseInt(reply) }) : undefined;
  const port = await serveSmtp({
    disabledCommands: ['STARTTLS'],
    onRcptTo: (_, __, done) => done(refusalAt('RCPT')),
    onData: (stream, _, done) => void stream.resume().on('end', () => done(refusalAt('DATA'))),
  });
  const app = await start({ SMTP_URL: `smtp://127.0.0.1:${port}` });
  const outcomes = [];
  for ([stage, reply] of cases) outcomes.push([stage, reply, (await app.mail()).status]);
  expect(outcomes).toEqual(cases);
  expect(await app.log('status: FAILED')).toHaveLength(cases.length);

  stage = '';
  advanceClock(61_000);
  await retryDeliveries(app.ctx);
  await app.drainJobs();
  expect(await app.log('status: FAILED')).toHaveLength(3);
  expect(await app.admin.ask('mutation { n: replayFailedDeliveries(kind: DIGEST) }')).toEqual({ n: 0 });
  expect(await app.admin.ask('mutation { n: replayFailedDeliveries }')).toEqual({ n: 3 });
  await app.drainJobs();
  expect(await app.log('status: SENT')).toHaveLength(cases.length);
});

test('a password goes to another machine only under TLS', async () => {
  const logins: boolean[] = [];
  const serve = (disabledCommands: string[]) =>
    serveSmtp({
      disabledCommands,
      allowInsecureAuth: true,
      onAuth({ username }, { secure }, done) {
        logins.push(secure);
        done(null, { user: username });
      },
    });
  const [plain, encrypting] = [await serve(['STARTTLS']), await serve([])];
  const app = await start();
  resolveMailHostsToLoopback();
  const mailBy = (url: string) => {
    app.ctx.config.smtpUrl = url;
    return app.mail();
  };
  for (const query of ['', '?requireTLS=false&ignoreTLS=true&opportunisticTLS=true']) {
    expect((await mailBy(`smtp://desk:hunter2@mail.test:${plain}${query}`)).fault).toContain(
      'did not start TLS',
    );
  }
  expect(logins).toEqual([]);
  for (const url of [
    `smtp://desk:hunter2@mail.test:${encrypting}?tls.rejectUnauthorized=false`,
    `smtp://desk:hunter2@127.0.0.1:${plain}`,
    `smtp://mail.test:${plain}`,
  ]) {
    expect((await mailBy(url)).status).toBe('SENT');
  }
  expect(logins).toEqual([true, false]);
});

test('mail that had no server shows as failed, and goes once there is one', async () => {
  const [app, mailbox] = [await start(), await startMailbox()];
  const digest = await app.digestFor(2);
  expect([await digest.send(), await digest.send()]).toEqual([2, 0]);
  expect(await digest.mailing()).toMatchObject({ underWay: 2, unsent: 0 });
  const reset = await app.mail({ confidential: true });
  expect(await app.log('status: FAILED')).toHaveLength(3);
  expect(await digest.mailing()).toEqual({
    sent: 0,
    underWay: 0,
    unsent: 2,
    faults: [{ fault: expect.stringContaining('SMTP_URL is not set'), count: 2 }],
  });
  expect(await digest.audience()).toBe(2);

  app.ctx.config.smtpUrl = mailbox.settings.SMTP_URL;
  expect([await digest.send(), await digest.send()]).toEqual([2, 0]);
  await app.admin.ask(step('replayDelivery', reset.id));
  await app.drainJobs();
  advanceClock(DAY);
  await retryDeliveries(app.ctx);
  await app.drainJobs();
  expect(mailbox.received).toHaveLength(3);
  expect(await digest.mailing()).toMatchObject({ sent: 2, unsent: 0 });
  expect((await app.admin.refused(step('replayDelivery', reset.id))).message).toContain('erased');
});

test('waiting mail carries a digest as it was last sent, not as it has been edited since', async () => {
  const mailbox = await startMailbox();
  const app = await start(mailbox.settings);
  const digest = await app.digestFor(1);
  const [added] = await givenArticles(app, [{ title: 'Unchecked', text: prose('b') }]);
  const [articleId] = digest.articleIds;
  const edit = (words: string, articleIds: string[]) =>
    app.moderator.ask(`mutation {
      updateDigest(id: ${digest.id}, input: { title: "${words} title", articleIds: [${articleIds}] }) { id }
      annotateDigestEntry(digestId: ${digest.id}, articleId: ${articleId}, annotation: "${words} note") { id }
    }`);
  await edit('Mistyped', [articleId]);
  mailbox.refuseWith(451);
  await digest.send();
  await app.drainJobs();
  mailbox.refuseWith(null);
  await edit('Approved', [articleId]);
  await digest.send();
  await edit('Unfinished', [added, articleId]);
  await app.drainJobs();

  expect(mailbox.received).toMatchObject([
    { subject: 'Approved title: Comet', text: expect.stringContaining('Approved note') },
  ]);
  expect(mailbox.received[0].text).not.toMatch(/Unchecked|Unfinished/);
});

test('who has had a digest and who lacks it outlasts the log, and its sender sees no address', async () => {
  const mailbox = await startMailbox();
  const app = await start(mailbox.settings);
  const digest = await app.digestFor(2);
  mailbox.refuseWith(550);
  await digest.send();
  await app.drainJobs();
  expect((await digest.mailing()).faults).toEqual([
    { fault: expect.stringMatching(/^[^@]*550[^@]*$/), count: 2 },
  ]);
  mailbox.refuseWith(null);
  await app.admin.ask(step('replayDelivery', (await app.log())[0].id));
  await app.drainJobs();

  advanceClock(31 * DAY);
  await forgetOldDeliveries(app.ctx);
  expect(await app.log()).toMatchObject([{ status: 'FAILED' }]);
  expect(await digest.mailing()).toMatchObject({ sent: 1, unsent: 1 });
  expect(await digest.send()).toBe(1);
  await app.drainJobs();
  expect(digest.readers.map(({ email }) => mailbox.sentTo(email).length)).toEqual([1, 1]);
});

test('digests that release 0.1.0 gave up or only filed can be sent after an upgrade', async () => {
  const mailbox = await startMailbox();
  const app = await start(mailbox.settings);
  const { db, config } = app.ctx;
  const digest = await app.digestFor(3);
  await digest.send();
  // JSON that PostgreSQL stores but cannot take apart.
  await app.mail({ text: 'a\u0000b' });
  const [refused, filed] = await db.query("select id, uuid, recipient from deliveries where kind = 'DIGEST'");
  await db.query(
    `update deliveries set status = 'FAILED', attempts = jsonb_set(attempts, '{0,fault}', '"550 5.4.5"') where id = $1`,
    [refused.id],
  );
  await mkdir(join(config.dataDir, 'mail'), { recursive: true });
  await writeFile(join(config.dataDir, 'mail', `${filed.id}-${filed.uuid}.eml`), 'Subject: Comet');
  const [migration, runner] = [new UnsentMail1798761600102(), db.dataSource.createQueryRunner()];
  await migration.down(runner);
  await migration.up(runner);
  await runner.release();
  mailbox.received.length = 0;

  await app.startBackgroundWork();
  expect(await digest.mailing()).toMatchObject({ sent: 1, unsent: 2 });
  expect(await digest.send()).toBe(2);
  await expect.poll(digest.mailing, { timeout: 20_000 }).toMatchObject({ sent: 3 });
  expect(mailbox.received.flatMap((mail) => mail.recipients).sort()).toEqual(
    [refused.recipient, filed.recipient].sort(),
  );
});
