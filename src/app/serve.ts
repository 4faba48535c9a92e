import { resumePasses } from '../pipeline/index.js';
import { startMetricsServer } from '../api/http/metrics-server.js';
import { startApiServer } from '../api/server.js';
import { markFiledMailUnsent } from '../platform/index.js';
import { startWorker } from '../platform/queue/worker.js';
import { startTimers } from '../platform/timers.js';
import type { App } from './open-app.js';
import { jobs, timers } from './background.js';

/** Serves the API until the app closes, and returns its origin. */
export async function startApi(app: App): Promise<string> {
  const server = await startApiServer(app.ctx);
  app.onDrain(() => server.stop());
  return server.origin;
}

/** Runs jobs and timers until the app closes. */
export async function startBackgroundWork(app: App): Promise<void> {
  const { ctx } = app;
  await markFiledMailUnsent(ctx);
  await resumePasses(ctx);
  app.onDrain(await startWorker(ctx, jobs));
  app.onDrain(startTimers(ctx, timers));
}

/** Serves health and metrics until the app closes, if a port is set for them, and returns their origin. */
export async function startMonitoring(app: App): Promise<string | undefined> {
  const { metricsAddress } = app.ctx.config;
  if (!metricsAddress) return undefined;
  const server = await startMetricsServer(app.ctx, metricsAddress);
  app.onDrain(() => server.stop());
  return server.origin;
}
