import { setTimeout as sleep } from 'node:timers/promises';
import { runOnce } from 'graphile-worker';
import { expect, test, vi } from 'vitest';
import { recoverFromFastClock } from '../../src/app/recover-from-fast-clock.js';
import { SharedHostGate } from '../../src/app/shared-host-gate.js';
import { runDueDigestPlans } from '../../src/newsroom/digests/index.js';
import { retryDeliveries } from '../../src/platform/index.js';
import { OTHER_STORY, startNewsroom, STORY } from '../gathering/newsroom.js';
import { advanceClock, startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { gleaner } from '../support/cli.js';
import { startMailbox } from '../support/mailbox.js';
import { DAY, HOUR, prose } from '../support/newsroom.js';

const PATIENCE = { timeout: 30_000, interval: 200 };

async function doctorOn(environment: Record<string, string>, subject: string) {
  const findings = JSON.parse((await gleaner(['doctor', '--json'], environment)).stdout);
  return findings.find((finding: { subject: string }) => finding.subject === subject);
}

test('a running server gathers again after its clock was a day fast, and the doctor sees the fault meanwhile', async () => {
  const app = await startNewsroom();
  advanceClock(DAY);
  const feed = await app.addFeed([{ title: 'Harbour', text: STORY }], { schedule: '* * * * * *' });
  await app.startBackgroundWork();
  await vi.waitFor(async () => expect(await app.articles()).toHaveLength(1), PATIENCE);
  expect(await doctorOn(app.environment, 'clock')).toMatchObject({
    verdict: 'warning',
    message: expect.stringMatching(/A worker's clock is 86\d{3} seconds ahead/),
  });

  advanceClock(-DAY);
  // Until a run that was under way has ended, it could fetch what follows.
  await sleep(1000);
  feed.entries = [{ title: 'Apples', text: OTHER_STORY }];
  await vi.waitFor(async () => expect(await app.articles()).toHaveLength(2), PATIENCE);
});

test('sources come back from a fast clock, but keep the waits that are right', async () => {
  const app = await startNewsroom();
  async function failingFeed(status: number, headers = {}) {
    const feed = await app.addFeed();
    feed.answer = (_, response) => response.writeHead(status, headers).end();
    await feed.gather();
    return feed;
  }
  const nextRunOf = async ({ id }: { id: string }) => Date.parse((await app.show(id, 'nextRunAt')).nextRunAt);
  const sound = [
    await failingFeed(410),
    await failingFeed(429, { 'retry-after': '500000' }),
    await app.addFeed([], { schedule: '0 0 1 1 *' }),
  ];
  const soundTimes = await Promise.all(sound.map(nextRunOf));
  advanceClock(DAY);
  const putOff = [await app.addFeed(), await failingFeed(500)];
  const limited = await failingFeed(429, { 'retry-after': '7200' });
  advanceClock(-DAY);
  expect(await doctorOn(app.environment, 'sources')).toMatchObject({
    verdict: 'warning',
    message: expect.stringContaining('3 put off'),
  });

  await recoverFromFastClock(app.ctx);
  for (const feed of putOff) expect(await nextRunOf(feed)).toBeLessThanOrEqual(Date.now());
  expect(Math.round(((await nextRunOf(limited)) - Date.now()) / HOUR)).toBe(2);
  expect(await Promise.all(sound.map(nextRunOf))).toEqual(soundTimes);

  await app.ctx.db.query("update sources set next_run_at = now() - interval '1 hour'");
  expect((await doctorOn(app.environment, 'sources')).message).toContain('6 overdue');
});

test('a plan comes back from a fast clock, and neither loses nor repeats an article', async () => {
  const app = await startNewsroom();
  const { admin, ctx } = app;
  await admin.ask('mutation { createDigestPlan(input: { title: "Hourly", schedule: "0 * * * *" }) { id } }');
  const arrive = async (title: string) => givenArticles(app, [{ title, text: prose(title) }]);
  await arrive('Before');
  advanceClock(DAY - 3 * HOUR);
  await arrive('During');
  advanceClock(3 * HOUR);
  await runDueDigestPlans(ctx);
  advanceClock(-DAY);
  await arrive('After');

  advanceClock(3 * HOUR);
  await recoverFromFastClock(ctx);
  advanceClock(HOUR);
  await runDueDigestPlans(ctx);
  const { digests } = await admin.ask('{ digests { nodes { entries { article { title } } } } }');
  expect(digests.nodes.map(({ entries }) => entries.map(({ article }) => article.title))).toEqual([
    ['After'],
    ['During', 'Before'],
  ]);
});

test('subscriptions, mail and rate limits come back from a fast clock', async () => {
  const mailbox = await startMailbox();
  const app = await startTestApp({ ...mailbox.settings, GLEANER_WRONG_PASSWORDS: '1' });
  const reader = await app.signInAs('READER');
  const logIn = async () =>
    (await app.visitor.refused('mutation { login(email: "a@example.org", password: "wrong") { token } }'))
      .code;
  advanceClock(2 * DAY);
  await reader.ask('mutation { subscribe(input: { interest: {} }) { id } }');
  mailbox.refuseWith(451);
  await app.visitor.ask(`mutation { requestPasswordReset(email: "${reader.email}") }`);
  await app.drainJobs();
  mailbox.refuseWith(null);
  expect([await logIn(), await logIn()]).toEqual(['UNAUTHENTICATED', 'RATE_LIMITED']);

  advanceClock(-2 * DAY);
  expect([await logIn(), await logIn()]).toEqual(['UNAUTHENTICATED', 'RATE_LIMITED']);
  await recoverFromFastClock(app.ctx);
  await retryDeliveries(app.ctx);
  await app.drainJobs();
  expect(mailbox.sentTo(reader.email)).toHaveLength(1);
  const [{ nextMailAt }] = (await reader.ask('{ mySubscriptions { nextMailAt } }')).mySubscriptions;
  expect(Date.parse(nextMailAt)).toBeLessThanOrEqual(Date.now() + DAY);
});

test("jobs, leases and turns at a host come back from a database's fast clock", async () => {
  const mailbox = await startMailbox();
  const app = await startTestApp(mailbox.settings);
  for (let job = 0; job < 3; job++) {
    const { email } = await app.signInAs('READER');
    await app.visitor.ask(`mutation { requestPasswordReset(email: "${email}") }`);
  }
  // A test cannot set that clock, so it is imitated: one job is taken tomorrow, one has failed then, one is queued then.
  advanceClock(DAY);
  await new Promise((taken) => {
    const hang = () => new Promise<void>(() => taken(null));
    void runOnce({
      pgPool: app.ctx.db.pool,
      useNodeTime: true,
      noHandleSignals: true,
      taskList: { 'mail password reset': hang },
    });
  });
  advanceClock(-DAY);
  const tomorrow = "pg_catalog.now() + interval '1 day'";
  await app.ctx.db.query(`
    select graphile_worker.reschedule_jobs(array[max(id)], run_at => ${tomorrow}, attempts => 1) from graphile_worker.jobs;
    create schema fast;
    create function fast.now() returns timestamptz return ${tomorrow};
    set local search_path = fast, pg_catalog, public;
    select graphile_worker.reschedule_jobs(array[id], run_at => now()) from graphile_worker.jobs where attempts = 0;
    drop schema fast cascade;
    insert into leases select name, gen_random_uuid(), '', ${tomorrow}, ${tomorrow}
    from unnest(array['request 0 to example.org', 'request 1 to example.org']
      || array(select 'worker dead ' || locked_by from graphile_worker.jobs where locked_by is not null)) as name;
    insert into host_turns values ('example.org', ${tomorrow})`);

  const leave = await new SharedHostGate(app.ctx).enter('example.org', 1000, AbortSignal.timeout(20_000));
  leave();
  await recoverFromFastClock(app.ctx);
  await app.drainJobs();
  expect(mailbox.received).toHaveLength(2);

  await app.startBackgroundWork();
  await vi.waitFor(() => expect(mailbox.received).toHaveLength(3), PATIENCE);
});
