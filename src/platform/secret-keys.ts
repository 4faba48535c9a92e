import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from './config.js';
import type { Queryable } from './database/database.js';
import { readSetting, writeSetting } from './database/settings.js';
import { Vault } from './vault.js';

export const GENERATED_KEY = 'generatedSecretKey';
export const INHERITED_KEYS = 'inheritedSecretKeys';

const newKey = (): string => randomBytes(32).toString('base64url');

/**
 * The keys to stored credentials, the one to encrypt with first. The generated one stays beside GLEANER_SECRET_KEY,
 * so that setting the variable later loses nothing. Last come those that a restore has brought.
 */
export async function loadSecretKeys(config: Config, db: Queryable): Promise<[string, ...string[]]> {
  const generated = config.databaseUrl ? await keyInDatabase(db) : keyInFile(config.dataDir);
  const own: [string, ...string[]] = config.secretKey ? [config.secretKey, generated] : [generated];
  const vault = new Vault(own);
  const inherited = (await readSetting<string[]>(db, INHERITED_KEYS)) ?? [];
  return [...own, ...inherited.flatMap((sealed) => vault.tryDecrypt(sealed) ?? [])];
}

/** What the operator should know of where the key is kept, if anything. */
export function keyWarning({ databaseUrl, secretKey }: Config): string | undefined {
  if (!databaseUrl || secretKey) return undefined;
  return (
    'GLEANER_SECRET_KEY is not set, so the key to stored credentials is in the database, ' +
    'and whoever has a dump of it can read them.'
  );
}

/** Keeps another installation's keys, encrypted with this one's. */
export async function inheritKeys(config: Config, tx: Queryable, keys: string[]): Promise<void> {
  const held = await loadSecretKeys(config, tx);
  const vault = new Vault(held);
  const added = keys.filter((key) => !held.includes(key)).map((key) => vault.encrypt(key));
  const inherited = (await readSetting<string[]>(tx, INHERITED_KEYS)) ?? [];
  await writeSetting(tx, INHERITED_KEYS, [...inherited, ...added]);
}

// The machines that use one PostgreSQL server share nothing else.
async function keyInDatabase(db: Queryable): Promise<string> {
  const stored = await readSetting<string>(db, GENERATED_KEY);
  if (stored) return stored;
  await db.query('insert into settings (name, value) values ($1, $2) on conflict do nothing', [
    GENERATED_KEY,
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
