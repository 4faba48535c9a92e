import { expect, test, vi } from 'vitest';
import { ADD_SOURCE, rss, serveFeed } from '../gathering/newsroom.js';
import { expectNothingLostOrDoubled } from './audit.js';
import { NEVER, openDesk, stories, until, type Desk } from './desk.js';
import { DATABASES, sql } from './machine.js';

/** Starts one run by a request and one by a job, and holds the answers to both. */
async function holdTwoRuns(desk: Desk, name: string) {
  const answers = [];
  let isHolding = true;
  const ids = [];
  for (const starter of ['request', 'job']) {
    const items = stories(name + starter);
    const feed = await serveFeed();
    feed.answer = (_, response) =>
      isHolding ? answers.push(() => response.end(rss(items))) : response.end(rss(items));
    ids.push((await desk.ask(ADD_SOURCE, { input: { adapter: 'rss', url: feed.url, schedule: NEVER } })).id);
    if (starter === 'job') for (const { title } of items) desk.acknowledged.titles.add(title);
  }
  await sql(desk.environment, `update sources set next_run_at = now() where id = ${ids[1]}`);
  await until(() => expect(answers).toHaveLength(1));
  const reply = desk
    .ask(`mutation { runSource(id: ${ids[0]}) { status stored } }`)
    .catch((failure) => failure);
  await until(() => expect(answers).toHaveLength(2));
  function release() {
    isHolding = false;
    for (const answer of answers) answer();
  }
  return { reply, release };
}

test.each(DATABASES)(
  'SIGTERM drains requests and jobs on %s',
  { timeout: 600_000 },
  async (_, newDatabase) => {
    const desk = await openDesk({ ...(await newDatabase()), GLEANER_STOP_SECONDS: '120' });

    // What can finish does, while new requests are turned away.
    const brief = await holdTwoRuns(desk, 'brief');
    const stopped = desk.server().stop();
    const isRefusing = () => fetch(`${desk.server().origin}/healthz`).then(() => false, Boolean);
    await vi.waitUntil(isRefusing, { timeout: 60_000, interval: 10 });
    brief.release();
    expect(await brief.reply).toEqual({ status: 'SUCCEEDED', stored: 12 });
    expect((await stopped).status).toBe(0);
    expect(await sql(desk.environment, 'select error from source_runs')).toEqual([
      { error: null },
      { error: null },
    ]);

    // What cannot is cut off: the client is told, and the job is handed back.
    await desk.restart({ GLEANER_STOP_SECONDS: '3' });
    const endless = await holdTwoRuns(desk, 'endless');
    const { status, stderr } = await desk.server().stop();
    expect(await endless.reply).toMatchObject({
      code: 'UNAVAILABLE',
      message: 'The server is stopping. Try again shortly.',
    });
    expect(status).toBe(0);
    expect(stderr).not.toContain('"level":50');
    expect(
      await sql(desk.environment, 'select id from graphile_worker.jobs where locked_by is not null'),
    ).toEqual([]);

    endless.release();
    await desk.restart();
    await expectNothingLostOrDoubled(desk);
  },
);
