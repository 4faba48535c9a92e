import {
  countRows,
  isId,
  notFound,
  pageSize,
  readCursor,
  Refusal,
  toPage,
  type Context,
  type Page,
  type PageRequest,
} from '../platform/index.js';
import { requirePermission } from '../accounts/index.js';

export interface QueuedJob {
  id: string;
  name: string;
  status: 'WAITING' | 'RUNNING' | 'FAILED';
  attempts: number;
  maxAttempts: number;
  error: string | null;
  nextAttemptAt: Date | null;
  createdAt: Date;
}

// A retried job keeps its last error, and is told from a failed one by having no attempts.
// One that killed its process at every attempt has no error at all.
const JOBS = `(
  select id, task_identifier as name, attempts, max_attempts as "maxAttempts", last_error as error,
    created_at as "createdAt",
    case when locked_at is null and attempts < max_attempts then run_at end as "nextAttemptAt",
    case when locked_at is not null then 'RUNNING'
      when attempts >= max_attempts or (attempts > 0 and last_error is not null) then 'FAILED'
      else 'WAITING' end as status
  from graphile_worker.jobs
) job`;
const WITH_STATUS = '($1::text is null or status = $1)';

export async function listJobs(
  ctx: Context,
  { status = null, ...request }: PageRequest & { status?: QueuedJob['status'] | null },
): Promise<Page<QueuedJob>> {
  requirePermission(ctx.actor, 'manage jobs');
  const size = pageSize(request);
  const [afterId = null] = request.after ? readCursor(request.after, isId) : [];
  const rows = await ctx.db.query<QueuedJob>(
    `select * from ${JOBS} where ${WITH_STATUS} and ($2::bigint is null or id < $2) order by id desc limit $3`,
    [status, afterId, size + 1],
  );
  const count = (): Promise<number> => countRows(ctx.db, `from ${JOBS} where ${WITH_STATUS}`, [status]);
  return toPage(rows, size, ({ id }) => [id], count);
}

export async function retryJob(ctx: Context, id: string): Promise<QueuedJob> {
  requirePermission(ctx.actor, 'manage jobs');
  const [job] = isId(id) ? await ctx.db.query<QueuedJob>(`select * from ${JOBS} where id = $1`, [id]) : [];
  if (!job) throw notFound('job', id);
  if (job.status !== 'FAILED') throw new Refusal('CONFLICT', 'Only a failed job can be retried.');
  const [retried] = await ctx.db.query<{ nextAttemptAt: Date }>(
    `select run_at as "nextAttemptAt"
     from graphile_worker.reschedule_jobs(array[$1::bigint], run_at => now(), attempts => 0)`,
    [id],
  );
  if (!retried) throw new Refusal('CONFLICT', 'A worker has just taken this job.');
  return { ...job, ...retried, status: 'WAITING', attempts: 0 };
}
