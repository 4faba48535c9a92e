import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readConfig } from '../platform/config.js';
import { openEmbeddedDatabase, type EmbeddedDatabase } from '../platform/database/embedded/index.js';

/** Lets the embedded database start on another core while a command's code is still loading. */
export async function giveHeadStart(commandName: string): Promise<EmbeddedDatabase | undefined> {
  try {
    const { databaseUrl, dataDir } = readConfig(process.env);
    // A command that goes on to refuse its arguments must not have created a database.
    const isWanted = !databaseUrl && (commandName === 'serve' || existsSync(join(dataDir, 'database')));
    return isWanted ? await openEmbeddedDatabase(dataDir) : undefined;
  } catch {
    // The command meets the same failure, and reports it.
    return undefined;
  }
}
