import { startApiServer } from '../api/server.js';
import { startWorker } from '../platform/queue/worker.js';
import { startTimers } from '../platform/schedule.js';
import type { App } from './open-app.js';
import { jobs, timers } from './pipeline.js';

/** Serves the API until the app closes, and returns its origin. */
export async function startApi(app: App): Promise<string> {
  const server = await startApiServer(app.ctx);
  app.onClose(() => server.stop());
  return server.origin;
}

/** Runs jobs and timers until the app closes. */
export async function startBackgroundWork(app: App): Promise<void> {
  const { ctx } = app;
  app.onClose(await startWorker(ctx, jobs));
  const bound = timers.map(({ cron, run }) => ({ name: run.name, cron, run: () => run(ctx) }));
  app.onClose(startTimers(bound, ctx.log));
}
