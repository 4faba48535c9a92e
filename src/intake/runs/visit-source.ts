import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { messageOf, throwIfOutage } from '../../platform/index.js';
import { PassingLedger, SOURCE_FAULTS, SourceError, type SourceFault } from '../../sources/index.js';
import type {
  Adapter,
  Ledger,
  ParsedDocument,
  ProxySettings,
  ReadDocument,
  Visit,
} from '../../sources/index.js';
import { removeUnprintable, toSingleLine } from '../../text/html/characters.js';
import type { GatheringContext } from '../services.js';
import { MIN_UNCOMMON_LENGTH, readingOf, type Reading } from '../sources/hide-own-address.js';
import { maskText, quotesOf } from '../sources/masking.js';
import { connectionOf, openProxy } from '../sources/proxies.js';
import { addressesIn, checkAddress, credentialsOf, type Settings } from '../sources/settings.js';
import { shorten } from '../storing/validate.js';
import { withDeadline } from './deadline.js';

const PREVIEW_MS = 12_000;
/** Enough for one slow request to end before the run is stopped. */
const WIND_DOWN_MS = 40_000;

export interface Failure {
  /** Holds none of the source's secrets. */
  message: string;
  fault: SourceFault | null;
  retryAt: Date | null;
}

interface VisitTarget {
  adapter: Adapter;
  settings: Settings;
  proxyId: string | null;
  /** Absent when nothing is stored. */
  ledger?: Ledger;
  seconds?: number;
}

interface VisitOutcome {
  title: string | null;
  /** With the address and memory as the adapter left them; as they were, after a failure. */
  settings: Settings;
  /** Items in replies that the adapter knew to be unchanged, and did not pass on. */
  unchangedItems?: number;
  failure: Failure | null;
}

/** Shorter parts of an address are also the words of a message: "feed", "search". */
const MIN_QUOTED_LENGTH = 8;
const MAX_REPLIES = 100_000;
const itemCount = z.int32().min(0).optional();

/** What a message about the source must not hold. */
export function secretsOf(adapter: Adapter, settings: Settings): string[] {
  const addresses = [settings.url, settings.addedUrl, ...addressesIn(settings.config)];
  const quotes = addresses.flatMap((address) => quotesOf(address, MIN_QUOTED_LENGTH));
  return [...credentialsOf(adapter, settings), ...quotes];
}

export function failureOf(error: unknown, secrets: string[] = []): Failure {
  const known = error instanceof SourceError ? error : null;
  const message =
    removeUnprintable(maskText(messageOf(error), secrets)) || 'The adapter failed and gave no cause.';
  return {
    message: shorten(message, 1000),
    fault: SOURCE_FAULTS.find((fault) => fault === known?.fault) ?? null,
    retryAt: known?.retryAt instanceof Date && known.retryAt.getTime() > 0 ? known.retryAt : null,
  };
}

/** It becomes the source's name, which everybody reads. */
function titleOf({ title }: ParsedDocument, address: string): string | null {
  const line = toSingleLine(String(title ?? ''));
  const quotes = quotesOf(address, 0).filter((quote) => quote.length >= MIN_UNCOMMON_LENGTH);
  return shorten(maskText(line, quotes), 200) || null;
}

/** Has the adapter read its source, and passes on each parsed reply until `take` says that it has enough. */
export function visitSource(
  ctx: GatheringContext,
  { adapter, settings, proxyId, ledger, seconds = ctx.config.runSeconds }: VisitTarget,
  take: (document: ParsedDocument, reading: Reading) => Promise<'more' | 'enough'>,
): Promise<VisitOutcome> {
  const runMs = seconds * 1000;
  const windDownAt = performance.now() + (ledger ? runMs - Math.min(WIND_DOWN_MS, runMs / 3) : PREVIEW_MS);
  return withDeadline(ctx, seconds, async (signal) => {
    let proxy: ProxySettings | null = null;
    let title: string | null = null;
    try {
      if (proxyId !== null) proxy = await openProxy(ctx, proxyId);
      const visit: Visit = {
        url: settings.url,
        config: adapter.configSchema.parse(settings.config),
        connection: connectionOf(ctx, settings, proxy),
        memory: { ...settings.memory },
        ledger: ledger ?? new PassingLedger(),
        isPreview: !ledger,
        startedAt: ctx.now(),
        timeLeftMs: () => windDownAt - performance.now(),
        signal,
      };
      for await (const reply of repliesOf(adapter, visit)) {
        const reading = readingOf(reply, [visit.url, ...addressesIn(settings.config)]);
        const document = reply.parsed ?? adapter.parser.parse({ ...reply, url: reading.url }, visit.config);
        if (!Array.isArray(document?.items)) throw new Error("The adapter's parser gave no list of items.");
        title ??= titleOf(document, settings.url);
        if ((await take(document, reading)) === 'enough') break;
      }
      const url = visit.url === settings.url ? settings.url : checkAddress(adapter, visit.url);
      const memory = JSON.parse(JSON.stringify(visit.memory)) as Settings['memory'];
      const unchangedItems = itemCount.safeParse(visit.unchangedItems).data;
      return { title, settings: { ...settings, url, memory }, unchangedItems, failure: null };
    } catch (error) {
      // Neither is a fault of the source's, and its job runs again afterwards.
      ctx.stopping.throwIfAborted();
      throwIfOutage(error);
      const secrets = [...secretsOf(adapter, settings), proxy?.password ?? ''];
      return { title, settings, failure: failureOf(error, secrets) };
    }
  });
}

/** What the adapter yields. It may be a plug-in's, and is trusted neither to heed the signal nor to end. */
async function* repliesOf(adapter: Adapter, visit: Visit): AsyncIterable<ReadDocument> {
  const aborted = new Promise<null>((resolve) => visit.signal.addEventListener('abort', () => resolve(null)));
  const replies = adapter.source.read(visit)[Symbol.asyncIterator]();
  try {
    for (let count = 1; ; count++) {
      visit.signal.throwIfAborted();
      const reply = await Promise.race([aborted, replies.next()]);
      if (!reply) throw visit.signal.reason;
      if (reply.done) return;
      if (count > MAX_REPLIES) throw new Error(`The adapter gave more than ${MAX_REPLIES} replies.`);
      if (typeof reply.value?.url !== 'string') throw new Error('The adapter gave a reply with no url.');
      yield reply.value;
      // An adapter that never waits would keep the deadline, and every request, from being served.
      await nextTurn();
    }
  } finally {
    replies.return?.().catch(() => undefined);
  }
}
