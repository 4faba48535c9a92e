// The keys to stored credentials are GLEANER_SECRET_KEY and secret.key in the data folder. The database holds only a
// ring of the generated keys, each encrypted. The ring carries older keys along, and shows whether a key is the right one.
import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Config } from './config.js';
import { takeLock, type Queryable } from './database/database.js';
import { readSetting, writeSetting } from './database/settings.js';
import { messageOf, Refusal } from './refusal.js';
import { Vault } from './vault.js';

/** Where 0.1.0 kept the key on PostgreSQL, in the clear. */
const EXPOSED_KEY = 'generatedSecretKey';
const KEY_RING = 'inheritedSecretKeys';
/** The data folder that holds secret.key, for commands that are run from another folder. */
const KEY_FOLDER = 'secretKeyFolder';
/** These belong to one installation. */
export const KEY_SETTINGS = [EXPOSED_KEY, KEY_RING, KEY_FOLDER];

type Keys = [string, ...string[]];

export interface SecretKeys {
  vault: Vault;
  /** All but GLEANER_SECRET_KEY. If the key is missing, one that opens nothing. */
  generated: Keys;
  /** The database has been used with a key that this process lacks. */
  hasOthers: boolean;
  /** Other machines may hold the key and this one has none, so it must encrypt nothing. */
  isMissing: boolean;
  /** One is still in the database, in the clear. */
  isExposed: boolean;
  /** Where this process looked for secret.key. */
  folder: string;
}

const newKey = (): string => randomBytes(32).toString('base64url');

export const keyPathIn = (folder: string): string => join(folder, 'secret.key');

const hasDefaultFolder = ({ dataDir }: Config): boolean => dataDir === resolve('data');

export function missingKeyMessage(config: Config): string {
  return (
    `The key to this database's credentials is not in ${keyPathIn(config.dataDir)}, so none can be read or stored. ` +
    'Set GLEANER_SECRET_KEY as on the other servers, or to what secret.key holds where Gleaner first ran. ' +
    'If the key is lost, set it to a new value and enter the credentials again.'
  );
}

/** The given keys, then all that they open in the ring; and the entries that stay shut. */
function openRing(ring: string[], given: string[]): { keys: string[]; shut: string[] } {
  const keys = new Set(given);
  let shut = ring;
  // A set's iterator reaches what is added meanwhile.
  for (const key of keys) {
    const vault = new Vault([key]);
    shut = shut.filter((sealed) => {
      const opened = vault.tryDecrypt(sealed);
      if (opened !== undefined) keys.add(opened);
      return opened === undefined;
    });
  }
  return { keys: [...keys], shut };
}

async function readRing(tx: Queryable): Promise<string[]> {
  // Processes that start together take turns, also with a restore.
  await takeLock(tx, 'migrations');
  return (await readSetting<string[]>(tx, KEY_RING)) ?? [];
}

/** Adds to the ring whichever of `keys` cannot be reached from `first` alone. */
async function addToRing(tx: Queryable, ring: string[], first: string, keys: string[]): Promise<void> {
  const reached = ring.length > 0 ? openRing(ring, [first]).keys : [];
  const vault = new Vault([first]);
  const added = keys.filter((key) => !reached.includes(key)).map((key) => vault.encrypt(key));
  if (added.length > 0) await writeSetting(tx, KEY_RING, [...ring, ...added]);
}

function fitsRing(ring: string[], key: string | undefined): boolean {
  return key !== undefined && openRing(ring, [key]).shut.length < ring.length;
}

/** The default data folder moves with the working directory, while the database in DATABASE_URL stays the same. */
async function findKeyFolder(config: Config, tx: Queryable, ring: string[]): Promise<string> {
  const { databaseUrl, dataDir } = config;
  if (!databaseUrl || !hasDefaultFolder(config) || fitsRing(ring, readKeyFile(dataDir))) return dataDir;
  const noted = await readSetting<string>(tx, KEY_FOLDER);
  try {
    return noted && fitsRing(ring, readKeyFile(noted)) ? noted : dataDir;
  } catch {
    // The file is another user's.
    return dataDir;
  }
}

async function noteKeyFolder(tx: Queryable, folder: string): Promise<void> {
  if ((await readSetting(tx, KEY_FOLDER)) !== folder) await writeSetting(tx, KEY_FOLDER, folder);
}

/** Finds this process's keys, and generates one for a database that has none. */
export async function loadSecretKeys(config: Config, tx: Queryable): Promise<SecretKeys> {
  const { databaseUrl, secretKey } = config;
  const ring = await readRing(tx);
  const exposed = await readSetting<string>(tx, EXPOSED_KEY);
  const needsFile = !databaseUrl || (!secretKey && !exposed && ring.length === 0);
  const folder = await findKeyFolder(config, tx, ring);
  const inFile = needsFile ? keepKeyFile(config, newKey()) : readKeyFile(folder);
  const given = [secretKey, exposed, inFile].filter((key) => key !== undefined);
  const { keys, shut } = openRing(ring, given);
  const state = { hasOthers: shut.length > 0, isExposed: exposed !== undefined, folder };

  if (!needsFile && !secretKey && !exposed && shut.length === ring.length) {
    const vault = new Vault([inFile ?? newKey()], {
      isInDoubt: true,
      whyNotEncrypt: missingKeyMessage(config),
    });
    return { ...state, vault, generated: [newKey()], isMissing: true };
  }
  // Backups are locked with a generated key, so there is always one.
  const [first = newKey(), ...others] = keys.filter((key) => key !== secretKey);
  const generated: Keys = [first, ...others];
  // A mistyped key must leave no trace.
  if (!state.hasOthers) await addToRing(tx, ring, secretKey ?? first, generated);
  if (databaseUrl && inFile === first && !state.hasOthers) await noteKeyFolder(tx, folder);
  const vault = new Vault(secretKey ? [secretKey, ...generated] : generated, { isInDoubt: state.hasOthers });
  return { ...state, vault, generated, isMissing: false };
}

/** Keeps another installation's keys, encrypted with this one's. */
export async function inheritKeys(config: Config, tx: Queryable, keys: string[]): Promise<void> {
  const { generated } = await loadSecretKeys(config, tx);
  await addToRing(tx, await readRing(tx), config.secretKey ?? generated[0], keys);
}

/** Gives a machine that has no key the first of `keys` that belongs to the database. */
export async function recoverKey(config: Config, tx: Queryable, keys: string[]): Promise<void> {
  const ring = await readRing(tx);
  const fitting = keys.find((key) => fitsRing(ring, key));
  if (fitting) keepKeyFile(config, fitting);
}

/** Makes this process's keys the database's only ones. Call it when no credential needs another. */
export async function forgetOtherKeys(config: Config, tx: Queryable): Promise<void> {
  const { generated } = await loadSecretKeys(config, tx);
  await addToRing(tx, [], config.secretKey ?? generated[0], generated);
}

/**
 * Takes the key that is in the clear out of the database, and says whether it could. A default data folder that is
 * new may be on a disk that does not last, so the key stays until a later start finds the folder again.
 */
export async function moveKeyOut(config: Config, tx: Queryable): Promise<boolean> {
  const { generated } = await loadSecretKeys(config, tx);
  const isLasting = config.secretKey || !hasDefaultFolder(config) || existsSync(config.dataDir);
  const outside = config.secretKey ?? keepKeyFile(config, generated[0]);
  await addToRing(tx, await readRing(tx), outside, generated);
  if (!config.secretKey) await noteKeyFolder(tx, config.dataDir);
  if (isLasting) await tx.query('delete from settings where name = $1', [EXPOSED_KEY]);
  return Boolean(isLasting);
}

function readKeyFile(folder: string): string | undefined {
  const path = keyPathIn(folder);
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : undefined;
}

/** Writes `key` unless the file is there, and returns what the file holds. */
function keepKeyFile(config: Config, key: string): string {
  const path = keyPathIn(config.dataDir);
  if (!existsSync(path)) {
    // A link appears whole and never replaces a file, so processes that start together agree on one key.
    const draft = `${path}.${randomBytes(6).toString('hex')}`;
    try {
      mkdirSync(config.dataDir, { recursive: true, mode: 0o700 });
      writeFileSync(draft, key, { mode: 0o600, flush: true });
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) {
        throw new Refusal(
          'CONFLICT',
          `The key to credentials cannot be kept in GLEANER_DATA_DIR (${messageOf(error)}). ` +
            'Name another folder, or set GLEANER_SECRET_KEY.',
        );
      }
    } finally {
      if (existsSync(draft)) rmSync(draft);
    }
  }
  return readFileSync(path, 'utf8').trim();
}
