import { expect, test } from 'vitest';
import { gatherDueSource } from '../../src/intake/index.js';
import { rss, startNewsroom } from './newsroom.js';

/** Runs the feeds' jobs, and holds back every reply until all have asked, so that the runs end together. */
function gatherTogether(room, feeds, meanwhile = async () => {}) {
  const replies = [];
  async function hold(response) {
    if (replies.push(response) < feeds.length) return;
    await meanwhile();
    for (const reply of replies) reply.end(rss([]));
  }
  for (const feed of feeds) feed.answer = (_, response) => hold(response);
  return Promise.allSettled(feeds.map(({ id }) => gatherDueSource(room.ctx, { sourceId: id })));
}

const sourcesOfRuns = async (room) =>
  (await room.ctx.db.query('select source_id from source_runs order by source_id')).map(
    (run) => run.source_id,
  );

test('runs that end together are each recorded, though one is refused and one source is deleted', async () => {
  const room = await startNewsroom();
  const feeds = [await room.addFeed(), await room.addFeed(), await room.addFeed(), await room.addFeed()];
  const [first, refused, deleted, last] = feeds.map(({ id }) => id);
  await gatherTogether(room, feeds);
  expect(await sourcesOfRuns(room)).toEqual([first, refused, deleted, last]);

  const outcomes = await gatherTogether(room, feeds, async () => {
    await room.ctx.db.query(`alter table source_runs add check (source_id <> ${refused}) not valid`);
    await room.ctx.db.query('delete from sources where id = $1', [deleted]);
  });
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled', 'fulfilled']);
  expect(await sourcesOfRuns(room)).toEqual([first, first, refused, last, last]);
});

test('two runs of one source that end together are both recorded', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed();
  const replies = [];
  feed.answer = (_, response) => {
    if (replies.push(response) === 2) for (const reply of replies) reply.end(rss([]));
  };
  await Promise.all([feed.gather(), feed.gather()]);
  expect(await sourcesOfRuns(room)).toEqual([feed.id, feed.id]);
});
