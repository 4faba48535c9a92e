import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { requirePermission } from '../accounts/index.js';
import { readBacklog } from '../pipeline/index.js';
import type { Context } from '../platform/index.js';
import { processMetrics } from '../platform/metrics.js';
import { isReady } from './health.js';
import { readWorkload } from './workload.js';

export const METRICS_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

let runtimeMetrics: Registry | undefined;

/** In Prometheus's text format. The process's own figures are given even while the database is away. */
export async function readMetrics(ctx: Context): Promise<string> {
  requirePermission(ctx.actor, 'read metrics');
  // From the first scrape on, because watching the event loop wakes an idle process a hundred times a second.
  if (!runtimeMetrics) collectDefaultMetrics({ register: (runtimeMetrics = new Registry()) });

  const registry = Registry.merge([processMetrics, runtimeMetrics]);
  function gauge(name: string, help: string, value: number): void {
    new Gauge({ name: `gleaner_${name}`, help, registers: [registry] }).set(value);
  }
  const { totalCount, waitingCount } = ctx.db.pool;
  gauge('database_connections', "Connections in this process's pool.", totalCount);
  gauge('database_waiting', 'Statements that wait for a connection.', waitingCount);
  const ready = await isReady(ctx);
  gauge('ready', '1 if /readyz would succeed.', Number(ready));
  if (ready) {
    const load = await readWorkload(ctx.db);
    gauge('jobs_due', 'Jobs that wait for a worker.', load.dueJobs);
    gauge('jobs_failing', 'Queued jobs whose last attempt failed.', load.failingJobs);
    gauge('queue_delay_seconds', 'How long the oldest due job has waited.', load.delaySeconds);
    gauge('workers', 'Processes that run jobs.', load.workers);
    const backlog = await readBacklog(ctx.db);
    gauge('articles_waiting', 'Articles that are not yet through the pipeline.', backlog.waiting);
    gauge('articles_failing', 'Articles on which a step of the pipeline has failed.', backlog.failing);
    gauge('sources_failing', 'Sources whose last run failed, unless paused.', load.failingSources);
    gauge('deliveries_pending', 'Mail and webhook calls that wait to be sent.', load.pendingDeliveries);
  }
  return registry.metrics();
}
