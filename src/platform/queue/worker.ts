import { EventEmitter } from 'node:events';
import { Logger as QueueLogger, run, runMigrations, runOnce } from 'graphile-worker';
import type { RunnerOptions, TaskList, WorkerEvents } from 'graphile-worker';
import type { Context } from '../context.js';
import type { Database } from '../database/database.js';
import type { Logger } from '../log.js';
import { jobSeconds } from '../metrics.js';
import { startTimers } from '../schedule.js';
import { untilRestore } from '../until-restore.js';
import type { Job } from './jobs.js';

// Most jobs wait on the network, and hold a database connection only while they write.
const JOBS_AT_ONCE = 8;
export const SECONDS_UNTIL_PRESUMED_DEAD = 20;

export async function installQueue(db: Database, log: Logger): Promise<void> {
  await runMigrations(queueOptions(db, log));
}

/** Runs the jobs that are due, and those that they queue, then returns. */
export async function drainQueue<Ctx extends Context>(ctx: Ctx, jobs: Job<Ctx>[]): Promise<void> {
  await runOnce({ ...queueOptions(ctx.db, ctx.log), taskList: taskListOf(ctx, jobs) });
}

/** Runs jobs as they come. Returns the function that waits for the running ones and stops. */
export async function startWorker<Ctx extends Context>(
  ctx: Ctx,
  jobs: Job<Ctx>[],
): Promise<() => Promise<void>> {
  const events: WorkerEvents = new EventEmitter();
  let workerId = '';
  events.on('pool:create', ({ workerPool }) => {
    workerId = workerPool.id;
  });
  const runner = await run({
    ...queueOptions(ctx.db, ctx.log),
    taskList: taskListOf(ctx, jobs),
    concurrency: JOBS_AT_ONCE,
    parsedCronItems: [],
    events,
  });
  await heartbeat(ctx.db, workerId);
  const stopHeartbeat = startTimers(
    [{ name: 'heartbeat', cron: '*/4 * * * * *', run: () => heartbeat(ctx.db, workerId) }],
    ctx.log,
  );
  return async () => {
    await runner.stop();
    await stopHeartbeat();
  };
}

/** Says that this worker lives, and frees the jobs of killed ones, which the queue would hold for four hours. */
async function heartbeat(db: Database, workerId: string): Promise<void> {
  await db.prepared(
    'insert into workers (id, seen_at) values ($1, now()) on conflict (id) do update set seen_at = now()',
    [workerId],
  );
  await db.prepared(
    `with forgotten as (delete from workers where seen_at < now() - interval '1 day')
     select graphile_worker.force_unlock_workers(array_agg(distinct job.locked_by))
     from graphile_worker.jobs job
     left join workers worker on worker.id = job.locked_by
     where job.locked_by is not null
       and greatest(job.locked_at, worker.seen_at) < now() - make_interval(secs => $1)
     having count(*) > 0`,
    [SECONDS_UNTIL_PRESUMED_DEAD],
  );
}

function taskListOf<Ctx extends Context>(ctx: Ctx, jobs: Job<Ctx>[]): TaskList {
  const tasks: TaskList = {};
  for (const job of jobs) {
    const runJob = job.forWorker(() => untilRestore(ctx));
    tasks[job.name] = async (payload) => {
      const record = jobSeconds.startTimer({ job_name: job.name });
      try {
        await runJob(payload);
        record({ outcome: 'done' });
      } catch (error) {
        record({ outcome: 'failed' });
        throw error;
      }
    };
  }
  return tasks;
}

function queueOptions(db: Database, log: Logger): RunnerOptions {
  const logger = new QueueLogger(() => (level, message) => {
    if (level === 'error') log.error(message);
    else log.debug(message);
  });
  return { pgPool: db.pool, logger, noHandleSignals: true, schema: 'graphile_worker' };
}
