// A source that is deleted and added again takes back its id, and with it its sightings and articles.
import { hash } from 'node:crypto';
import { readSetting, writeSetting, type Queryable, type Transaction } from '../../platform/index.js';
import { applyVisibility, reclaimArticlesOf } from './source-articles.js';
import { SourceEntity, type Source } from './source.entity.js';
import { lockSightings } from './storing/store-batch.js';

const PREFIX = 'deleted source ';

/** None for a source with secrets: they are not kept, and under another key the same address may be another feed. */
function settingNames({ adapter, url, addedUrl, config, sealed }: Source): string[] {
  if (sealed !== null) return [];
  const settings = Object.entries(config).sort(([a], [b]) => a.localeCompare(b));
  return [url, addedUrl].map(
    (address) => PREFIX + hash('sha256', JSON.stringify([adapter, address, settings])),
  );
}

export async function rememberDeleted(tx: Queryable, source: Source): Promise<void> {
  for (const name of settingNames(source)) await writeSetting(tx, name, source.id);
}

/** Returns the newly saved source, under its former id if it had one. */
export async function welcomeBack(tx: Transaction, added: Source): Promise<Source> {
  const [name] = settingNames(added);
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
