import { readConfig } from '../platform/config.js';
import { openEmbeddedDatabase } from '../platform/database/embedded/index.js';

/** Lets the embedded database start on another core while the command's code is still loading. */
export async function withHeadStart(command: () => Promise<void>): Promise<void> {
  const { databaseUrl, dataDir } = readConfig(process.env);
  // The command meets the same failure, and reports it.
  const early = databaseUrl ? undefined : openEmbeddedDatabase(dataDir).catch(() => undefined);
  try {
    await command();
  } finally {
    await (await early)?.close();
  }
}
