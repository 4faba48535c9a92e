import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger as QueueLogger, runMigrations, runOnce } from 'graphile-worker';
import type { RunnerOptions, TaskList } from 'graphile-worker';
import type { Context } from '../context.js';
import type { Database, Queryable } from '../database/database.js';
import { outageOf } from '../database/outages.js';
import type { Logger } from '../log.js';
import { jobSeconds } from '../metrics.js';
import { startTimers } from '../timers.js';
import { untilRestore } from '../until-restore.js';
import { Crew, crewOptions, JOBS_AT_ONCE } from './crew.js';
import type { Job } from './jobs.js';

/** After this long, a job that calls out counts as waiting for the far end. */
const PATIENCE_MS = 500;
/** Bounds the sockets and half-read replies of one process. */
const MAX_CREWS = 32;
const MAX_WAIT_FOR_SPACE_MS = 30_000;
export const SECONDS_UNTIL_PRESUMED_DEAD = 20;
/** The table of workers has a row for each crew, and one for each process, whose id starts with this. */
export const PROCESS_PREFIX = 'process ';

export async function installQueue(db: Database, log: Logger): Promise<void> {
  await runMigrations(queueOptions(db, log));
}

/** Runs the jobs that are due, and those that they queue, then returns. */
export async function drainQueue<Ctx extends Context>(ctx: Ctx, jobs: Job<Ctx>[]): Promise<void> {
  await runOnce({ ...queueOptions(ctx.db, ctx.log), taskList: taskListOf(ctx, jobs) });
}

/**
 * Runs jobs as they come. Returns the function that waits for the running ones and stops.
 * One crew takes jobs at a time. It is replaced when it breaks, or when slow outsiders hold its places.
 */
export async function startWorker<Ctx extends Context>(
  ctx: Ctx,
  jobs: Job<Ctx>[],
): Promise<() => Promise<void>> {
  const { db, log } = ctx;
  const tasks = waitingForSpace(ctx, taskListOf(ctx, jobs));
  const outward = new Set(jobs.filter((job) => job.callsOut).map((job) => job.name));
  const crews = new Set<Crew>();
  const newOptions = (): ReturnType<typeof crewOptions> => crewOptions(queueOptions(db, log, ctx.stopping));
  let options = newOptions();

  function hire(): Crew {
    const hired = new Crew(options, tasks, db.pool);
    crews.add(hired);
    void hired.ended.then(() => crews.delete(hired));
    return hired;
  }

  function isHeldUp(): boolean {
    const waiting = crew.slowJobs(PATIENCE_MS).filter((name) => outward.has(name));
    // Jobs that are slow because the database is would only get slower in greater numbers.
    const isDatabaseBusy = db.pool.totalCount - db.pool.idleCount >= JOBS_AT_ONCE;
    return crew.isFull && waiting.length >= JOBS_AT_ONCE / 2 && !isDatabaseBusy;
  }

  async function replaceIfNeeded(): Promise<void> {
    if (crew.isBroken) {
      if (!(await canWrite(db))) return;
      log.info('The database answers again, and jobs go on.');
      options = newOptions();
    } else if (!isHeldUp() || crews.size >= MAX_CREWS) return;
    crew.dismiss();
    crew = hire();
  }

  let crew = hire();
  const processId = PROCESS_PREFIX + randomUUID();
  const beat = (): Promise<void> => heartbeat(db, [processId, ...[...crews].map(({ id }) => id)]);
  const stopHeartbeat = startTimers([{ name: 'heartbeat', cron: '*/4 * * * * *', run: beat }], log);
  const stopReplacing = startTimers([{ name: 'crews', cron: '* * * * * *', run: replaceIfNeeded }], log);
  await beat().catch((err: unknown) => log.error({ err }, 'The first heartbeat failed.'));
  return async () => {
    await stopReplacing();
    crew.dismiss();
    await Promise.all([...crews].map(({ ended }) => ended));
    await stopHeartbeat();
    // If the database is away, the row lapses by itself.
    await db.query('delete from workers where id = $1', [processId]).catch(() => undefined);
  };
}

function canWrite(db: Database): Promise<boolean> {
  return db.query('select pg_current_xact_id()').then(
    () => true,
    () => false,
  );
}

/** Says that these live, and frees the jobs of killed and broken crews, which the queue would hold for four hours. */
async function heartbeat(db: Database, ids: string[]): Promise<void> {
  await db.prepared(
    `insert into workers (id, seen_at, clock_lead_seconds)
     select unnest($1::text[]), now(), extract(epoch from $2::timestamptz - now())
     on conflict (id) do update set seen_at = now(), clock_lead_seconds = excluded.clock_lead_seconds`,
    [ids, new Date()],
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

/** How many seconds the clock of this process, and that of each running worker, is ahead of the database's. */
export async function readClockLeads(db: Queryable): Promise<{ own: number; workers: number[] }> {
  const [{ now = new Date(), workers = [] } = {}] = await db.prepared<{ now: Date; workers: number[] }>(
    `select clock_timestamp() as now, array(
       select clock_lead_seconds from workers
       where starts_with(id, $1) and seen_at > now() - make_interval(secs => $2)) as workers`,
    [PROCESS_PREFIX, SECONDS_UNTIL_PRESUMED_DEAD],
  );
  return { own: (Date.now() - now.getTime()) / 1000, workers };
}

function taskListOf<Ctx extends Context>(ctx: Ctx, jobs: Job<Ctx>[]): TaskList {
  const tasks: TaskList = {};
  for (const job of jobs) {
    tasks[job.name] = async (payload) => {
      const record = jobSeconds.startTimer({ job_name: job.name });
      try {
        await job.run(ctx, payload);
        record({ outcome: 'done' });
      } catch (error) {
        record({ outcome: 'failed' });
        throw error;
      }
    };
  }
  return tasks;
}

/** A disk can stay full for hours. Failing all that while would use up a job's attempts, and space them hours apart. */
function waitingForSpace({ log, stopping }: Context, tasks: TaskList): TaskList {
  const patient: TaskList = {};
  for (const [name, task] of Object.entries(tasks)) {
    patient[name] = async (payload, helpers) => {
      for (let waitMs = 1000; ; waitMs = Math.min(2 * waitMs, MAX_WAIT_FOR_SPACE_MS)) {
        try {
          return await task?.(payload, helpers);
        } catch (err) {
          if (outageOf(err) !== 'DISK_FULL') throw err;
          log.error({ err, job: name }, "A job waits, because the database's disk is full.");
          await sleep(waitMs, undefined, { signal: stopping });
        }
      }
    };
  }
  return patient;
}

function queueOptions(db: Database, log: Logger, stopping?: AbortSignal): RunnerOptions {
  const logger = new QueueLogger(() => (level, message) => {
    // A job that a stop cuts off has not gone wrong.
    if (level === 'error' && !stopping?.aborted) log.error(message);
    else log.debug(message);
  });
  return { pgPool: db.pool, logger, noHandleSignals: true, schema: 'graphile_worker' };
}
