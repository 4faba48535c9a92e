// Jobs are carried by name and not as the queue's rows, whose layout and ids are the library's own.
import type { Queryable } from '../../platform/index.js';
import { FLAGS_OF_JOB, PAYLOAD_OF_JOB } from '../../platform/queue/flags.js';
import { fetchInTurns } from './table-rows.js';

type QueuedJob = Record<string, unknown>;

const JOBS_PER_BATCH = 200;

/** Those that wait and those that are running, since a job is safe to repeat. */
export function readJobs(tx: Queryable): AsyncGenerator<QueuedJob[]> {
  return fetchInTurns(
    tx,
    `select task_identifier as identifier, ${PAYLOAD_OF_JOB} as payload, run_at::text, key as job_key
     from graphile_worker.jobs where attempts < max_attempts or locked_at is not null order by id`,
    JOBS_PER_BATCH,
  );
}

export async function deleteJobs(tx: Queryable): Promise<void> {
  await tx.query(`
    select graphile_worker.force_unlock_workers(array(select distinct locked_by from graphile_worker.jobs));
    select count(*) from graphile_worker.complete_jobs(array(select id from graphile_worker.jobs))`);
}

export async function addJobs(tx: Queryable, jobs: QueuedJob[]): Promise<void> {
  await tx.query(
    `select count(*) from graphile_worker.add_jobs(array(
       select (identifier, payload::json, null, run_at, null, job_key, null, ${FLAGS_OF_JOB})::graphile_worker.job_spec
       from json_to_recordset($1) as job (identifier text, payload text, run_at timestamptz, job_key text)
     ))`,
    [JSON.stringify(jobs)],
  );
}
