import pLimit, { type LimitFunction } from 'p-limit';
import { messageOf, sqlState, type Context, type Transaction } from '../../platform/index.js';
import { completePublication, type Publication, type RawPublication } from '../../sources/index.js';
import type { OwnAddresses } from '../sources/hide-own-address.js';
import { fingerprintOf, traitsOf } from '../identity/traits.js';
import { compileRules, NO_RULES, type ReadyRules } from '../sources/rules.js';
import { publishImported } from './publish-imported.js';
import { findKnownFingerprints, IMPORTS, lockSightings } from './sightings.js';
import {
  supplierOf,
  storeBatch,
  type Item,
  type Origin,
  type Placed,
  type StoredBatch,
} from './store-batch.js';
import { Tally, type SkippedItem } from './tally.js';
import { validate, withTitle } from './validate.js';

export const BATCH_SIZE = 500;
/** PostgreSQL's classes for a bad value, a broken constraint and a value past a limit. */
const FAULT_OF_THE_DATA = /^(22|23|54)/;
const LISTED_TWICE = 'The reply lists it more than once.';

// One batch holds the lock and one waits for it. The others wait here, without keeping a connection from readers.
const storingTurns = (): LimitFunction => pLimit(2);

export interface StoreOptions {
  origin: Origin;
  /** What relative links resolve against. */
  documentUrl?: string;
  /** Items are recognised with these in them, and stored without. */
  ownAddresses?: OwnAddresses;
  rules?: ReadyRules;
  /** Pass one to add up several calls, or to know what was stored before a failure. */
  tally?: Tally;
  /** Writes what belongs with the articles, in the transaction that stores them. */
  onPlaced?(tx: Transaction, placed: Placed[]): Promise<void>;
  onRejected?(raw: RawPublication, reason: string): void;
}

/**
 * Validates, identifies and stores the items of one reply or file.
 * It checks no permission: the use case that calls it does.
 */
export async function storePublications(
  ctx: Context,
  found: RawPublication[],
  options: StoreOptions,
): Promise<Tally> {
  const { origin, documentUrl = null, rules = NO_RULES, tally = new Tally() } = options;
  const supplier = supplierOf(origin);
  const documentOrigin = URL.parse(documentUrl ?? '')?.origin;
  const judge = compileRules(rules);
  tally.found += found.length;
  const shown = (item: Publication): Publication => options.ownAddresses?.hideInPublication(item) ?? item;
  const byFingerprint = foldExactRepeats(
    found,
    (raw) => fingerprintOf(supplier, raw, documentOrigin),
    (kind, raw, reason) =>
      tally.skip(kind, shown(completePublication({ title: raw?.title, url: raw?.url }, null)), reason),
  );
  const fingerprints = new Set(byFingerprint.keys());

  function reject({ raw, publication }: Pick<Item, 'raw' | 'publication'>, reason: string): void {
    tally.skip('REJECTED', publication, reason);
    options.onRejected?.(raw, reason);
  }

  async function store(items: Item[]): Promise<void> {
    try {
      const stored = await ctx.shared(storingTurns)(() =>
        ctx.transaction(async (tx) => {
          const batch = await storeBatch(tx, items, { origin, fingerprints, now: ctx.now() });
          await options.onPlaced?.(tx, batch.placed);
          return batch;
        }),
      );
      count(tally, stored);
    } catch (error) {
      if (!FAULT_OF_THE_DATA.test(sqlState(error) ?? '')) throw error;
      const [item] = items;
      if (item && items.length === 1) {
        return reject(item, `The database refused it: ${messageOf(error)}`);
      }
      await store(items.slice(0, items.length >> 1));
      await store(items.slice(items.length >> 1));
    }
  }

  async function publishKnown(known: string[]): Promise<string[]> {
    const isPublicImport = origin.sourceId === null && supplier === IMPORTS && origin.isPublic;
    if (!isPublicImport || known.length === 0) return [];
    return ctx.transaction(async (tx) => {
      await lockSightings(tx);
      return publishImported(tx, known, ctx.now());
    });
  }

  const entries = [...byFingerprint];
  for (let start = 0; start < entries.length; start += BATCH_SIZE) {
    const batch = new Map(entries.slice(start, start + BATCH_SIZE));
    const known = await findKnownFingerprints(ctx.db, [...batch.keys()]);
    for (const { fingerprint, articleId } of known) {
      batch.delete(fingerprint);
      if (articleId) tally.knownIds.push(articleId);
    }
    const published = await publishKnown(known.map(({ fingerprint }) => fingerprint));
    tally.changedIds.push(...published);
    tally.updated += published.length;
    tally.unchanged += known.length - published.length;
    const items: Item[] = [];
    for (const [fingerprint, raw] of batch) {
      const { publication, rejection } = validate(raw, documentUrl, judge);
      if (rejection) reject({ raw, publication: shown(publication) }, rejection);
      else {
        items.push({
          ...traitsOf(supplier, fingerprint, publication),
          raw,
          publication: withTitle(shown(publication)),
        });
      }
    }
    if (items.length > 0) await store(items);
  }
  return tally;
}

function foldExactRepeats(
  found: RawPublication[],
  fingerprinted: (raw: RawPublication) => string,
  skip: (kind: SkippedItem['kind'], raw: RawPublication, reason: string) => void,
): Map<string, RawPublication> {
  const byFingerprint = new Map<string, RawPublication>();
  for (const raw of found) {
    try {
      const fingerprint = fingerprinted(raw);
      if (byFingerprint.has(fingerprint)) skip('DUPLICATE', raw, LISTED_TWICE);
      else byFingerprint.set(fingerprint, raw);
    } catch {
      skip('REJECTED', raw, 'The adapter gave something that is not plain data.');
    }
  }
  return byFingerprint;
}

function count(tally: Tally, { verdicts, storedIds, updatedIds, changedIds }: StoredBatch): void {
  tally.storedIds.push(...storedIds);
  tally.changedIds.push(...changedIds);
  tally.updated += updatedIds.length;
  tally.unchanged += verdicts.unchanged.length + verdicts.edits.length - updatedIds.length;
  tally.firstSeen += storedIds.length + verdicts.storedElsewhere.length;
  for (const item of verdicts.repeats) tally.skip('DUPLICATE', item.publication, LISTED_TWICE);
  for (const { item, articleId } of verdicts.storedElsewhere) {
    tally.skip(
      'DUPLICATE',
      item.publication,
      `It is already stored from elsewhere, as article ${articleId}.`,
    );
  }
}
