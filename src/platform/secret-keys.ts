import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from './config.js';
import type { Queryable } from './database/database.js';
import { readSetting } from './database/settings.js';

const SETTING = 'generatedSecretKey';

const newKey = (): string => randomBytes(32).toString('base64url');

/**
 * The keys to stored credentials, the one to encrypt with first. The generated one stays beside GLEANER_SECRET_KEY,
 * so that setting the variable later loses nothing.
 */
export async function loadSecretKeys(config: Config, db: Queryable): Promise<[string, ...string[]]> {
  const generated = config.databaseUrl ? await keyInDatabase(db) : keyInFile(config.dataDir);
  return config.secretKey ? [config.secretKey, generated] : [generated];
}

// The machines that use one PostgreSQL server share nothing else.
async function keyInDatabase(db: Queryable): Promise<string> {
  const stored = await readSetting<string>(db, SETTING);
  if (stored) return stored;
  await db.query('insert into settings (name, value) values ($1, $2) on conflict do nothing', [
    SETTING,
    JSON.stringify(newKey()),
  ]);
  return keyInDatabase(db);
}

function keyInFile(dataDir: string): string {
  const path = join(dataDir, 'secret.key');
  if (!existsSync(path)) {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    // A link appears whole and never replaces a file, so processes that start together agree on one key.
    const draft = `${path}.${randomBytes(6).toString('hex')}`;
    writeFileSync(draft, newKey(), { mode: 0o600, flush: true });
    try {
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, 'utf8').trim();
}
