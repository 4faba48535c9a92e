import { ensureAdmin } from '../accounts/index.js';
import type { App } from '../app/open-app.js';
import { startApi, startBackgroundWork, startMonitoring } from '../app/serve.js';
import { settleKeys } from '../operations/index.js';
import { unknownVariables } from '../platform/config.js';
import { withWritingApp } from './with-app.js';

export async function serve({ apiOnly }: { apiOnly?: boolean }): Promise<void> {
  await withWritingApp(async (app) => {
    const admin = await ensureAdmin(app.ctx);
    if (admin) {
      console.error(`The first admin is ${admin.email} with the password ${admin.password}`);
      console.error('It is shown only this once.');
    }
    const stopSignal = nextStopSignal();
    await prepareToStay(app);
    if (!apiOnly) await startBackgroundWork(app);
    console.error(`Gleaner is listening at ${await startApi(app)}/graphql`);
    await stopSignal;
    await app.close(app.ctx.config.stopSeconds * 1000);
  });
}

export async function work(): Promise<void> {
  await withWritingApp(async (app) => {
    const stopSignal = nextStopSignal();
    await prepareToStay(app);
    await startBackgroundWork(app);
    console.error('Gleaner is running jobs and schedules.');
    await stopSignal;
    await app.close(app.ctx.config.stopSeconds * 1000);
  });
}

async function prepareToStay(app: App): Promise<void> {
  const { log } = app.ctx;
  // Not in the log, whose level may hide them.
  for (const warning of await settleKeys(app.ctx)) console.error(`Warning: ${warning}`);
  for (const name of unknownVariables(process.env)) log.warn(`${name} is not one of Gleaner's variables.`);
  const origin = await startMonitoring(app);
  if (origin) console.error(`Metrics are at ${origin}/metrics`);
}

// The listeners stay, because npm passes Ctrl-C on to a child that has already had it from the terminal.
function nextStopSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}
