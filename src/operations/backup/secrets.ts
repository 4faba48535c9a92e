// Credentials stay encrypted in a backup, and the keys to them go with it under the key in a second file.
// A restore adds those keys to the target's own, so that it replaces no file and can be rolled back.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { readSetting, Refusal, writeSetting, type Context, type Queryable } from '../../platform/index.js';
import {
  inheritKeys,
  KEY_SETTINGS,
  loadSecretKeys,
  missingKeyMessage,
  recoverKey,
} from '../../platform/secret-keys.js';
import { Vault } from '../../platform/vault.js';
import { currentKeys } from '../credentials.js';
import type { Header } from './backup-file.js';

const SIGNING_KEY = 'tokenSigningKey';
const MAX_KEY_FILE_BYTES = 1000;

/** By table, the rows that hold a secret in the clear. They are encrypted in the backup. */
export const SECRET_ROWS: Record<string, string> = {
  settings: `name = '${SIGNING_KEY}'`,
  // Such as a reset link that has not been mailed yet.
  deliveries: 'is_confidential and content is not null',
};

/** By table, the rows that belong to this installation and stay out of the backup. */
export const LOCAL_ROWS: Record<string, string> = {
  settings: `name = any('{${KEY_SETTINGS.join()}}')`,
};

export const keyFileOf = (backupPath: string): string => `${backupPath}.key`;

export interface Seal {
  /** What the key file holds. */
  key: string;
  vault: Vault;
  headerFields: Pick<Header, 'keys' | 'keysUnderSecretKey'>;
}

/** GLEANER_SECRET_KEY is the operator's to keep, and is written nowhere. */
export async function sealKeys(ctx: Context): Promise<Seal> {
  const { config } = ctx;
  const { generated: keys } = await currentKeys(ctx);
  const vault = new Vault(keys);
  const list = JSON.stringify(keys);
  const keysUnderSecretKey = config.secretKey && new Vault([config.secretKey]).encrypt(list);
  return { key: keys[0], vault, headerFields: { keys: vault.encrypt(list), keysUnderSecretKey } };
}

export interface OpenedKeys {
  keys: string[];
  /** Null when no key at hand fits. */
  vault: Vault | null;
  warnings: string[];
}

/** Tries the key file, and the keys that this installation has already. */
export function openKeys(
  ctx: Context,
  header: Header,
  backupPath: string,
  givenKeyFile?: string,
): OpenedKeys {
  const keyFile = givenKeyFile ?? keyFileOf(backupPath);
  const fromFile = readKeyFile(keyFile)?.tryDecrypt(header.keys);
  const fault = `The key file ${keyFile} ${existsSync(keyFile) ? 'does not belong to this backup' : 'is missing'}`;
  if (givenKeyFile && !fromFile) throw new Refusal('BAD_USER_INPUT', `${fault}. Nothing was changed.`);

  const bySecretKey = header.keysUnderSecretKey && ctx.vault.tryDecrypt(header.keysUnderSecretKey);
  const list = fromFile ?? bySecretKey ?? ctx.vault.tryDecrypt(header.keys);
  const warnings: string[] = [];
  if (!list) {
    warnings.push(
      `${fault}, so stored credentials cannot be read, everybody must sign in again, and unsent reset links are void. ` +
        'Nothing else is lost. Restore again with the key file, or enter the credentials again.',
    );
  }
  if (header.keysUnderSecretKey && !bySecretKey) {
    warnings.push(
      'The backup was made with GLEANER_SECRET_KEY set. Set it to the same value here, ' +
        'or enter the credentials that it encrypted again.',
    );
  }
  if (!list) return { keys: [], vault: null, warnings };
  const keys = JSON.parse(list) as [string, ...string[]];
  return { keys, vault: new Vault(keys), warnings };
}

function readKeyFile(path: string): Vault | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_KEY_FILE_BYTES) return null;
  return new Vault([readFileSync(path, 'utf8').trim()]);
}

/** Call it before the tables go, and its result once the backup is in them. */
export async function keepOwnSecrets(
  ctx: Context,
  tx: Queryable,
  { keys, vault }: OpenedKeys,
): Promise<() => Promise<void>> {
  const lacksKey = async (): Promise<boolean> => (await loadSecretKeys(ctx.config, tx)).isMissing;
  if (await lacksKey()) await recoverKey(ctx.config, tx, keys);
  if (await lacksKey()) {
    throw new Refusal('CONFLICT', `${missingKeyMessage(ctx.config)} Nothing was changed.`);
  }
  const names = [...KEY_SETTINGS, ...(vault ? [] : [SIGNING_KEY])];
  const kept = new Map<string, unknown>();
  for (const name of names) kept.set(name, await readSetting(tx, name));
  return async () => {
    for (const [name, value] of kept) if (value !== undefined) await writeSetting(tx, name, value);
    await inheritKeys(ctx.config, tx, keys);
  };
}
