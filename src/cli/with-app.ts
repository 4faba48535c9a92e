import { audited } from '../operations/index.js';
import { openApp, type App, type AppOptions } from '../app/open-app.js';
import { readConfig } from '../platform/config.js';

/** Runs a command against the configured database, whether or not a server has it open too. */
export async function withApp<Result>(
  command: (app: App) => Promise<Result>,
  options?: AppOptions,
): Promise<Result> {
  const app = await openApp(readConfig(process.env), options);
  try {
    return await command(app);
  } finally {
    await app.close();
  }
}

/** For servers, workers and commands that write: no restore runs beside them. */
export function withWritingApp<Result>(command: (app: App) => Promise<Result>): Promise<Result> {
  return withApp(command, { preventsRestore: true });
}

/** For a command that changes or exports what is stored: it goes into the audit log under this name. */
export function withAuditedApp<Result>(
  name: string,
  command: (app: App) => Promise<Result>,
): Promise<Result> {
  return withWritingApp((app) => audited(app.ctx, { channel: 'CLI', action: name }, () => command(app)));
}
