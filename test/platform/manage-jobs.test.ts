import { expect, test } from 'vitest';
import { enqueue, forgetGivenUpJobs, on } from '../../src/platform/queue/jobs.js';
import { drainQueue } from '../../src/platform/queue/worker.js';
import { startTestApp } from '../support/app.js';

const JOBS = `query ($status: JobStatus, $first: Int, $after: String) {
  jobs(status: $status, first: $first, after: $after) {
    nodes { id name status attempts error nextAttemptAt } pageInfo { endCursor } totalCount
  }
}`;
const RETRY = 'mutation ($id: ID!) { retryJob(id: $id) { status attempts } }';

test('an admin sees waiting, running and failed jobs, and retries a failed one', async () => {
  const app = await startTestApp({ GLEANER_LOG_LEVEL: 'silent' });
  const admin = await app.signInAs('ADMIN');
  const list = async (variables: object) => (await admin.ask(JOBS, variables)).jobs;
  const seenRunning: string[] = [];
  const fragile = on({ name: 'shaken' }, 'fragile', async () => {
    seenRunning.push((await list({ status: 'RUNNING' })).nodes[0].name);
    if (seenRunning.length === 1) throw new Error('The disk is full.');
  });
  await enqueue(app.ctx.db, ['fragile'], [{ payload: {} }]);
  await enqueue(app.ctx.db, ['later'], [{ payload: {}, runAt: new Date('2999-01-01') }]);
  await drainQueue(app.ctx, [fragile]);

  const first = await list({ first: 1 });
  expect(first).toMatchObject({ totalCount: 2, nodes: [{ name: 'later', status: 'WAITING' }] });
  const [failed] = (await list({ after: first.pageInfo.endCursor })).nodes;
  expect(failed).toMatchObject({ status: 'FAILED', attempts: 1, error: 'The disk is full.' });
  await app.ctx.db.query('select graphile_worker.permanently_fail_jobs(array[$1::bigint])', [failed.id]);
  expect((await list({ status: 'FAILED' })).nodes).toMatchObject([{ id: failed.id, nextAttemptAt: null }]);

  const moderator = await app.signInAs('MODERATOR');
  expect((await moderator.refused(JOBS)).code).toBe('FORBIDDEN');
  expect((await moderator.refused(RETRY, { id: failed.id })).code).toBe('FORBIDDEN');
  expect((await admin.refused(RETRY, { id: first.nodes[0].id })).code).toBe('CONFLICT');
  expect((await admin.refused(RETRY, { id: 'none' })).code).toBe('NOT_FOUND');

  expect((await admin.ask(RETRY, { id: failed.id })).retryJob).toEqual({ status: 'WAITING', attempts: 0 });
  expect((await list({ status: 'FAILED' })).totalCount).toBe(0);
  await drainQueue(app.ctx, [fragile]);
  expect(seenRunning).toEqual(['fragile', 'fragile']);
  await expect.poll(async () => (await list({})).totalCount, { timeout: 20_000 }).toBe(1);
});

test('a job that a later one replaced leaves no failure behind, and a given-up one stays for 30 days', async () => {
  const { ctx, signInAs } = await startTestApp({ GLEANER_LOG_LEVEL: 'silent' });
  const admin = await signInAs('ADMIN');
  const later = new Date('2999-01-01');
  const overtaken = on({ name: 'shaken' }, 'overtaken', async () => {
    await enqueue(ctx.db, ['overtaken'], [{ payload: {}, key: 'next', runAt: later }]);
    throw new Error('Cut off.');
  });
  await enqueue(ctx.db, ['overtaken'], [{ payload: {}, key: 'next' }]);
  await drainQueue(ctx, [overtaken]);
  await expect.poll(async () => (await admin.ask(JOBS, { status: 'FAILED' })).jobs.totalCount).toBe(1);

  const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);
  await enqueue(ctx.db, ['recent'], [{ payload: {}, runAt: daysAgo(29) }]);
  await enqueue(ctx.db, ['old'], [{ payload: {}, runAt: daysAgo(31) }]);
  // As after killing their process at every attempt.
  await ctx.db.query(`select graphile_worker.reschedule_jobs(array[id], attempts => max_attempts)
    from graphile_worker.jobs where run_at < now()`);

  await forgetGivenUpJobs(ctx);
  expect((await admin.ask(JOBS)).jobs.nodes).toMatchObject([
    { name: 'recent', status: 'FAILED' },
    { name: 'overtaken', status: 'WAITING' },
  ]);
});
