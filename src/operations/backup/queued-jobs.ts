// Jobs are carried by name and not as the queue's rows, whose layout and ids are the library's own.
import type { Queryable } from '../../platform/index.js';
import { FLAGS_OF_JOB } from '../../platform/queue/jobs.js';
import { fetchInTurns } from './table-rows.js';

type QueuedJob = Record<string, unknown>;

const JOBS_PER_BATCH = 200;

/** Those that wait and those that are running, since a job is safe to repeat. */
export function readJobs(tx: Queryable): AsyncGenerator<QueuedJob[]> {
  return fetchInTurns(
    tx,
    `select job.task_identifier as identifier, stored.payload::text, job.queue_name, job.run_at::text,
       job.max_attempts, job.key as job_key, job.priority
     from graphile_worker.jobs job join graphile_worker._private_jobs stored using (id)
     where job.attempts < job.max_attempts or job.locked_at is not null
     order by id`,
    JOBS_PER_BATCH,
  );
}

export async function deleteJobs(tx: Queryable): Promise<void> {
  await tx.query('delete from graphile_worker._private_jobs');
}

export async function addJobs(tx: Queryable, jobs: QueuedJob[]): Promise<void> {
  await tx.query(
    `select count(*) from graphile_worker.add_jobs(array(
       select (identifier, payload::json, queue_name, run_at, max_attempts, job_key, priority, ${FLAGS_OF_JOB})
         ::graphile_worker.job_spec
       from json_to_recordset($1) as job (
         identifier text, payload text, queue_name text, run_at timestamptz, max_attempts int, job_key text, priority int)
     ))`,
    [JSON.stringify(jobs)],
  );
}
