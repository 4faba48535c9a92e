import { setTimeout as sleep } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array';
import pLimit from 'p-limit';
import { requirePermission } from '../../accounts/index.js';
import { asSystem, batched, inOrderOf, isId, notFound, Refusal } from '../../platform/index.js';
import { keepImages } from '../images/keep-images.js';
import { keepListings } from '../crawling/keep-listings.js';
import { StoredLedger } from '../crawling/ledgers.js';
import { trackCrawl } from '../crawling/resume-crawls.js';
import { maskSecrets } from '../sources/masking.js';
import { recordFailure, recordHeldBack, recordSuccess, type RunnableSource } from './record-run.js';
import { prepareRules } from '../sources/rules.js';
import { requireAdapter, type GatheringContext } from '../services.js';
import { credentialsOf, openSettings, sealSettings, unsealedColumnsOf } from '../sources/settings.js';
import type { SourceRun } from './source-run.entity.js';
import { bringSourcesBack } from './stalled-sources.js';
import { storePublications } from '../storing/store-publications.js';
import { Tally } from '../storing/tally.js';
import { failureOf, secretsOf, visitSource } from './visit-source.js';

const SOURCES_AT_ONCE = 8;
const ARTICLES_AT_ONCE = 1000;
/** A Retry-After that ends within this time is sat out. */
const MAX_WAIT_MS = 5000;

export const findRunnableSource = batched(async (db, ids: string[]) => {
  // The inner select hides the number of ids from the planner, which would otherwise plan each call anew.
  const sources = await db.prepared<RunnableSource & { paused: boolean }>(
    `select id, adapter, is_named as "isNamed", proxy_id as "proxyId", url, added_url as "addedUrl", config, memory,
       sealed, rules, revision, schedule, paused, retry_at as "retryAt", failing_since as "failingSince", alerted
     from sources where id = any((select $1::bigint[])::bigint[])`,
    [ids.filter(isId)],
  );
  return inOrderOf(ids, sources);
});

/** Fetches, stores and records one run, and leaves analysis to the queue. */
export async function gather(
  ctx: GatheringContext,
  source: RunnableSource,
  tally = new Tally(),
): Promise<SourceRun> {
  const attempt = { source, startedAt: ctx.now(), tally };
  if (source.retryAt) {
    const waitMs = source.retryAt.getTime() - ctx.now().getTime();
    if (waitMs > MAX_WAIT_MS) return recordHeldBack(ctx, attempt, source.retryAt);
    if (waitMs > 0) await sleep(waitMs);
  }

  let target;
  try {
    target = {
      adapter: requireAdapter(ctx, source.adapter),
      settings: openSettings(ctx, source),
      proxyId: source.proxyId,
    };
  } catch (error) {
    // Its plug-in or the key to its secrets is missing.
    return recordFailure(ctx, attempt, failureOf(error));
  }
  const origin = { sourceId: source.id };
  const crawl = trackCrawl(ctx, source.id);
  const ledger = new StoredLedger(ctx, source, crawl.begin);
  const outcome = await visitSource(ctx, { ...target, ledger }, async (document, reading) => {
    const { baseUrl, ownAddresses } = reading;
    const { items, failed = [] } = document;
    const rules = await prepareRules(ctx, ctx.db, source.rules);
    await storePublications(ctx, items, { origin, documentUrl: baseUrl, ownAddresses, rules, tally });
    await keepListings(ctx, source.id, document, reading);
    tally.found += failed.length;
    for (const { url, reason } of failed) {
      const shownUrl = maskSecrets(ownAddresses.hideIn(url), credentialsOf(target.adapter, target.settings));
      const { message } = failureOf(new Error(reason), secretsOf(target.adapter, target.settings));
      tally.skip('REJECTED', { title: '', url: shownUrl }, message);
    }
    return 'more';
  }).finally(crawl.end);
  const { title, settings, unchangedItems = 0, failure } = outcome;
  tally.found += unchangedItems;
  tally.unchanged += unchangedItems;
  if (title && !source.isNamed) {
    await ctx.db.prepared('update sources set name = $2, is_named = true where id = $1 and not is_named', [
      source.id,
      title,
    ]);
  }
  if (failure) return recordFailure(ctx, attempt, failure);
  // Sealed with a mistyped key, an address that is stored in the clear would be lost.
  const staysUnsealed = source.sealed === null && ctx.vault.isInDoubt;
  const columns = staysUnsealed ? unsealedColumnsOf(settings) : sealSettings(ctx, target.adapter, settings);
  return recordSuccess(ctx, attempt, columns);
}

/** Gathers a source now, paused or not, and answers once its articles are analysed. */
export async function runSource(ctx: GatheringContext, id: string): Promise<SourceRun> {
  requirePermission(ctx.actor, 'run sources');
  const tally = new Tally();
  const run = await gather(ctx, await requireRunnableSource(ctx, id), tally);
  await finishArticles(ctx, tally.changedIds);
  return run;
}

/** Gathers every source that is not paused, reports each run as it ends, and then analyses all their articles together. */
export async function runAllSources(
  ctx: GatheringContext,
  report: (run: SourceRun) => Promise<void>,
): Promise<void> {
  requirePermission(ctx.actor, 'run sources');
  await bringSourcesBack(ctx);
  const sources = await ctx.db.query<{ id: string }>('select id from sources where not paused order by id');
  const changedIds = await pLimit(SOURCES_AT_ONCE).map(sources, async ({ id }) => {
    const tally = new Tally();
    await requireRunnableSource(ctx, id)
      .then((source) => gather(ctx, source, tally))
      .then(report, ignoreDeletedSource);
    return tally.changedIds;
  });
  await finishArticles(ctx, changedIds.flat());
}

async function requireRunnableSource(ctx: GatheringContext, id: string): Promise<RunnableSource> {
  const source = await findRunnableSource(ctx, id);
  if (!source) throw notFound('source', id);
  return source;
}

/** The articles are stored, so a failure here must not make the run look failed. */
async function finishArticles(ctx: GatheringContext, changedIds: string[]): Promise<void> {
  try {
    for (const articleIds of chunk(changedIds, ARTICLES_AT_ONCE)) {
      await ctx.runPipeline(ctx, articleIds);
      await keepImages(asSystem(ctx), { articleIds });
    }
  } catch (err) {
    ctx.log.error({ err }, 'Analysis is left to the queue.');
  }
}

export function ignoreDeletedSource(error: unknown): void {
  if (!(error instanceof Refusal && error.code === 'NOT_FOUND')) throw error;
}
