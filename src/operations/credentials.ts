import { Refusal, type Context } from '../platform/index.js';
import {
  forgetOtherKeys,
  keyPathIn,
  loadSecretKeys,
  missingKeyMessage,
  moveKeyOut,
  type SecretKeys,
} from '../platform/secret-keys.js';

const MAX_OWNERS_NAMED = 10;

export const EXPOSED_KEY_WARNING =
  'The key to stored credentials is still in the database, and whoever has a dump of it can read them. ' +
  'Set GLEANER_SECRET_KEY, or GLEANER_DATA_DIR to a folder that lasts, and start "gleaner serve" again.';

export const OTHER_KEY_WARNING =
  'This database has been used with another secret key. ' +
  'Give every process the same GLEANER_SECRET_KEY or secret.key.';

export function currentKeys({ config, db }: Context): Promise<SecretKeys> {
  return db.transaction((tx) => loadSecretKeys(config, tx));
}

/** How many credentials are stored, and what to say if some of them cannot be decrypted. */
export async function checkCredentials({ db, vault }: Context): Promise<{ count: number; fault?: string }> {
  const stored = await db.query<{ owner: string; sealed: string }>(
    `select 'source ' || id as owner, sealed from sources where sealed is not null
     union all select 'proxy ' || id, sealed_password from proxies where sealed_password is not null
     union all select 'webhook ' || id, secret from webhooks`,
  );
  const lost = stored.filter(({ sealed }) => vault.tryDecrypt(sealed) === undefined);
  if (lost.length === 0) return { count: stored.length };
  const named = lost.slice(0, MAX_OWNERS_NAMED).map(({ owner }) => owner);
  const owners = named.join(', ') + (lost.length > named.length ? ' and more' : '');
  return {
    count: stored.length,
    fault:
      `${lost.length} cannot be decrypted (${owners}): the secret key is wrong or missing. ` +
      'Bring back GLEANER_SECRET_KEY or secret.key, or enter them again.',
  };
}

/** For a server or worker that starts: puts the keys in order, and returns what its operator must be told. */
export async function settleKeys(ctx: Context): Promise<string[]> {
  const { config, db } = ctx;
  const { isMissing, isExposed, hasOthers, folder } = await currentKeys(ctx);
  if (isMissing) return [missingKeyMessage(config)];
  const { fault } = await checkCredentials(ctx);
  // This key may be a mistyped one, so nothing is entrusted to it.
  if (fault) return [`Of the stored credentials, ${fault}`, ...(isExposed ? [EXPOSED_KEY_WARNING] : [])];
  if (hasOthers) await db.transaction((tx) => forgetOtherKeys(config, tx));
  const warnings = hasOthers ? [OTHER_KEY_WARNING] : [];
  if (isExposed) return [...warnings, ...(await endExposure(ctx))];
  if (config.secretKey || folder === config.dataDir) return warnings;
  return [
    ...warnings,
    `The key to stored credentials is ${keyPathIn(folder)}. Keep that file, or copy it to ${config.dataDir}.`,
  ];
}

async function endExposure({ config, db }: Context): Promise<string[]> {
  try {
    if (!(await db.transaction((tx) => moveKeyOut(config, tx)))) return [EXPOSED_KEY_WARNING];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [error.message, EXPOSED_KEY_WARNING];
  }
  if (config.secretKey) return [];
  return [
    `The key to stored credentials has moved from the database to ${keyPathIn(config.dataDir)}. Keep that file. ` +
      'If there are other servers, or this disk does not last, set GLEANER_SECRET_KEY everywhere to what it holds.',
  ];
}
