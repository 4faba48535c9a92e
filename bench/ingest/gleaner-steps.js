// Gleaner's own scheduled jobs, run one kind at a time so that each can be timed. No worker takes them from the queue.
import process from 'node:process';
import pLimit from 'p-limit';
import { openApp } from '#compiled/app/open-app.js';
import { jobs } from '#compiled/app/background.js';
import { addSource, gatherDueSource } from '#compiled/intake/index.js';
import { runPipeline } from '#compiled/pipeline/index.js';
import { readConfig } from '#compiled/platform/config.js';
import { drainQueue } from '#compiled/platform/queue/worker.js';
import { answerCalls } from '../harness/answer-calls.js';

const JOBS_AT_ONCE = 8;

const { ctx } = await openApp(readConfig(process.env));
let sources = [];

answerCalls({
  async follow(urls) {
    sources = await pLimit(1).map(urls, (url) => addSource(ctx, { adapter: 'rss', url, public: true }));
  },
  async gather() {
    const [{ before }] = await ctx.db.query('select coalesce(max(id), 0) as before from source_runs');
    await pLimit(JOBS_AT_ONCE).map(sources, ({ id }) => gatherDueSource(ctx, { sourceId: id }));
    const [{ stored, error }] = await ctx.db.query(
      'select sum(cardinality(stored_ids))::int as stored, max(error) as error from source_runs where id > $1',
      [before],
    );
    if (error) throw new Error(error);
    return stored;
  },
  runPipeline: () => runPipeline(ctx),
  runJobs: () => drainQueue(ctx, jobs),
  async dropJobs() {
    await ctx.db.query('select graphile_worker.complete_jobs(array(select id from graphile_worker.jobs))');
    await ctx.db.query('truncate stale_articles');
  },
});
