import { isDeepStrictEqual } from 'node:util';
import { requirePermission } from '../../accounts/index.js';
import { checkInput, nextRunOf, requireRow, type Context, type Queryable } from '../../platform/index.js';
import { findTwins, quietTime, sourceFields, twinConflict, type SourceInput } from './add-source.js';
import { wantImagesOf } from '../images/keep-images.js';
import { MASK } from './masking.js';
import { ProxyEntity } from './proxy.entity.js';
import { rememberDeleted } from './returning-sources.js';
import { NO_RULES, prepareRules } from './rules.js';
import { requireAdapter, type GatheringContext } from '../services.js';
import {
  checkGivenSettings,
  openSettings,
  sealSettings,
  tryOpenSettings,
  withoutSecrets,
} from './settings.js';
import type { GivenSettings } from './settings.js';
import { shownAddressOf } from './shown-settings.js';
import { applyVisibility, deleteArticlesOf, releaseArticlesOf } from './source-articles.js';
import { SourceEntity, type Source } from './source.entity.js';
import { lockSightings } from '../storing/sightings.js';

export async function updateSource(ctx: GatheringContext, id: string, input: SourceInput): Promise<Source> {
  requirePermission(ctx.actor, 'manage sources');
  const fields = checkInput(sourceFields, input);

  return ctx.transaction(async (tx) => {
    if (fields.public != null) await lockSightings(tx);
    const before = await requireRow(tx, SourceEntity, id, { lock: true });
    const source = { ...before };
    if (fields.name) Object.assign(source, { name: fields.name, isNamed: true });
    source.isPublic = fields.public ?? source.isPublic;
    source.schedule = fields.schedule || source.schedule;
    source.quietAfterDays = fields.quietAfterDays ?? source.quietAfterDays;
    source.quietAt = quietTime(source.lastNewItemAt ?? source.createdAt, source.quietAfterDays);
    source.keepImages = fields.keepImages ?? source.keepImages;
    if (fields.retention !== undefined) source.retention = fields.retention;
    if (fields.rules) await prepareRules(ctx, tx, fields.rules);
    if (fields.rules !== undefined) source.rules = fields.rules ?? NO_RULES;
    if (fields.proxyId === null) source.proxyId = null;
    else if (fields.proxyId !== undefined) {
      source.proxyId = (await requireRow(tx, ProxyEntity, fields.proxyId, { lock: true })).id;
    }

    const rulesChanged = !isDeepStrictEqual(source.rules, before.rules);
    // A form sends back the address that it was shown, even while the key to it is lost.
    const url = fields.url && fields.url !== shownAddressOf(ctx, before) ? fields.url : null;
    await changeSettings(ctx, tx, source, { ...fields, url }, rulesChanged);
    if (source.schedule !== before.schedule || source.revision !== before.revision) reschedule(source);

    await tx.manager.save(SourceEntity, source);
    if (source.isPublic !== before.isPublic) await applyVisibility(tx, source, ctx.now());
    if (source.keepImages && !before.keepImages) await wantImagesOf(tx, id);
    return source;
  });
}

async function changeSettings(
  ctx: GatheringContext,
  tx: Queryable,
  source: Source,
  given: GivenSettings,
  rulesChanged: boolean,
): Promise<void> {
  const isAnyGiven = Boolean(given.url) || given.config != null || given.access !== undefined;
  if (!isAnyGiven && !rulesChanged) return;
  const adapter = requireAdapter(ctx, source.adapter);
  // When the key to its secrets is lost, giving them again is the way to mend a source.
  const canStartOver = isAnyGiven && !(given.url ?? source.url).includes(MASK);
  const before =
    tryOpenSettings(ctx, source) ?? openSettings(ctx, canStartOver ? { ...source, sealed: null } : source);
  const settings = checkGivenSettings(adapter, given, before);
  const { url, config, access } = settings;

  if (url !== before.url || !isDeepStrictEqual(config, before.config)) {
    const twin = (await findTwins(ctx, tx, adapter, settings)).find(({ id }) => id !== source.id);
    if (twin) throw twinConflict(twin);
    source.retryAt = null;
  } else if (!rulesChanged && given.access === undefined) return;
  // With a renewed key it is the same list, and a harvest that began afresh would skip what came meanwhile.
  const isSameList =
    url === before.url &&
    !rulesChanged &&
    isDeepStrictEqual(access, before.access) &&
    isDeepStrictEqual(withoutSecrets(adapter, config), source.config);
  const columns = sealSettings(ctx, adapter, isSameList ? settings : { ...settings, memory: {} });
  Object.assign(source, columns, { revision: source.revision + 1 });
}

function reschedule(source: Source): void {
  const next = nextRunOf(source.schedule);
  source.nextRunAt = source.retryAt && source.retryAt > next ? source.retryAt : next;
}

export async function setSourcePaused(ctx: Context, id: string, paused: boolean): Promise<Source> {
  requirePermission(ctx.actor, 'manage sources');
  return ctx.transaction(async (tx) => {
    const source = await requireRow(tx, SourceEntity, id, { lock: true });
    if (source.paused && !paused) reschedule(source);
    return tx.manager.save(SourceEntity, { ...source, paused });
  });
}

/** Its articles stay, with no source, unless they are to go too; those that are in use stay even then. */
export async function deleteSource(
  ctx: Context,
  id: string,
  options: { deleteArticles?: boolean | null },
): Promise<void> {
  requirePermission(ctx.actor, 'manage sources');
  await ctx.transaction(async (tx) => {
    await lockSightings(tx);
    const source = await requireRow(tx, SourceEntity, id, { lock: true });
    const keepsArticles = !options.deleteArticles || (await deleteArticlesOf(tx, id, ctx.now())) > 0;
    if (keepsArticles) await rememberDeleted(ctx, tx, source);
    await releaseArticlesOf(tx, id);
    await tx.manager.delete(SourceEntity, id);
  });
}
