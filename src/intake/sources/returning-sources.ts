// A source that is deleted and added again takes back its id, and with it its sightings and articles.
import { hash } from 'node:crypto';
import {
  readSetting,
  requireRow,
  writeSetting,
  type Context,
  type Queryable,
  type Transaction,
} from '../../platform/index.js';
import { loginOf } from './masking.js';
import { tryOpenSettings } from './settings.js';
import { applyVisibility, reclaimArticlesOf } from './source-articles.js';
import { SourceEntity, type Source } from './source.entity.js';
import { lockSightings } from '../storing/sightings.js';

const PREFIX = 'deleted source ';

/** None for a source with credentials: they are not kept, and under another login the same address may be another feed. */
function settingNames(ctx: Context, source: Source): string[] {
  const opened = tryOpenSettings(ctx, source);
  if (!opened) return [];
  const { url, addedUrl, config, access } = opened;
  const hasSecretSetting = Object.keys(config).some((name) => !(name in source.config));
  if (access || hasSecretSetting || loginOf(addedUrl).length > 0) return [];
  const settings = Object.entries(source.config).sort(([a], [b]) => a.localeCompare(b));
  return [url, addedUrl].map(
    (address) => PREFIX + hash('sha256', JSON.stringify([source.adapter, address, settings])),
  );
}

export async function rememberDeleted(ctx: Context, tx: Queryable, source: Source): Promise<void> {
  for (const name of settingNames(ctx, source)) await writeSetting(tx, name, source.id);
}

/** Returns the newly saved source, under its former id if it had one. */
export async function restoreFormerId(ctx: Context, tx: Transaction, added: Source): Promise<Source> {
  // As the database gives it back, like the deleted one: it puts the keys of nested settings in an order of its own.
  const [name] = settingNames(ctx, await requireRow(tx, SourceEntity, added.id));
  const id = name && (await readSetting<string>(tx, name));
  if (!id) return added;
  await lockSightings(tx);
  await tx.query('delete from settings where starts_with(name, $1) and value = to_jsonb($2::text)', [
    PREFIX,
    id,
  ]);
  await tx.manager.update(SourceEntity, added.id, { id });
  const source = { ...added, id };
  await reclaimArticlesOf(tx, id);
  await applyVisibility(tx, source, source.createdAt);
  return source;
}
