import { expect, onTestFinished, test, vi } from 'vitest';
import { startNewsroom, STORY } from '../gathering/newsroom.js';
import { startTestApp } from '../support/app.js';
import { gleanerServe, gleanerWorker } from '../support/cli.js';

test("a request's id is in its reply, its internal error and its log lines", async () => {
  const { ctx, environment } = await startTestApp();
  const server = await gleanerServe({ ...environment, GLEANER_LOG_LEVEL: 'debug' }, ['--api-only']);
  const ask = (headers = {}) => fetch(`${server.origin}/graphql?query={articles{totalCount}}`, { headers });
  const idOf = (reply: Response) => reply.headers.get('x-request-id');

  // The second answer comes from the cache.
  expect(idOf(await ask())).not.toBe(idOf(await ask()));
  expect(idOf(await ask({ 'x-request-id': 'from-the-proxy.1' }))).toBe('from-the-proxy.1');
  expect(idOf(await ask({ 'x-request-id': '"} not an id' }))).toMatch(/^[\da-f-]{36}$/);

  await ctx.db.query('alter table articles rename to mislaid');
  onTestFinished(async () => void (await ctx.db.query('alter table mislaid rename to articles')));
  for (const reply of [await ask(), await ask(), await ask(), await fetch(`${server.origin}/feed.atom`)]) {
    const requestId = idOf(reply);
    expect((await reply.json()).errors[0].extensions).toEqual({ code: 'INTERNAL_SERVER_ERROR', requestId });
    await vi.waitFor(() => {
      const lines = server.output.stderr.split('\n').filter((line) => line.includes(requestId));
      expect(lines.map((line) => JSON.parse(line))).toMatchObject([
        { requestId, err: { message: expect.stringContaining('"articles" does not exist') } },
        { requestId, method: 'GET', status: reply.status },
      ]);
    }, 10_000);
  }
});

test('readiness follows the database, and health does not', async () => {
  const { ctx, origin } = await startTestApp();
  const statuses = () =>
    Promise.all(['healthz', 'readyz'].map(async (path) => (await fetch(`${origin}/${path}`)).status));
  expect(await statuses()).toEqual([200, 200]);
  await ctx.transaction(async (tx) => {
    await tx.query('lock table small_tables');
    expect(await statuses()).toEqual([200, 503]);
  });
  await vi.waitFor(async () => expect(await statuses()).toEqual([200, 200]), 20_000);
});

test("metrics take an admin on the API's port, and nobody on a worker's own", async () => {
  const newsroom = await startNewsroom();
  const scrape = (token?: string) =>
    fetch(`${newsroom.origin}/metrics`, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  expect((await scrape()).status).toBe(401);
  expect((await scrape((await newsroom.signInAs('MODERATOR')).token)).status).toBe(403);

  await (await newsroom.addFeed([{ title: 'Harbour', text: STORY }])).gather();
  await fetch(`${newsroom.origin}/unsubscribe/a-private-token`);
  const text = await (await scrape(newsroom.admin.token)).text();
  expect(text).toMatch(/^gleaner_http_request_duration_seconds_count\{route="metrics",status="401"\} 1$/m);
  expect(text).toMatch(/^gleaner_jobs_due [1-9]/m);
  expect(text).toMatch(/^gleaner_workers 0$/m);
  expect(text).not.toContain('a-private-token');

  const worker = await gleanerWorker({ ...newsroom.environment, GLEANER_METRICS_PORT: '0' });
  const [, origin] = /Metrics are at (\S+)\/metrics/.exec(worker.output.stderr);
  await vi.waitFor(async () => {
    const own = await (await fetch(`${origin}/metrics`)).text();
    expect(own).toMatch(/^gleaner_job_duration_seconds_count\{job_name="[^"]+",outcome="done"\} [1-9]/m);
    expect(own).toMatch(/^gleaner_workers 1$/m);
    expect(own).toMatch(/^process_resident_memory_bytes \d+/m);
  }, 30_000);
  expect((await fetch(`${origin}/readyz`)).status).toBe(200);
  expect((await fetch(`${origin}/graphql`)).status).toBe(404);
  expect((await worker.stop()).status).toBe(0);
});
