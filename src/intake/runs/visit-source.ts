import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { messageOf, throwIfOutage } from '../../platform/index.js';
import { isHtmlPage, PassingLedger, SOURCE_FAULTS, SourceError } from '../../sources/index.js';
import type {
  Adapter,
  Ledger,
  ParsedDocument,
  ReadDocument,
  SourceFault,
  Visit,
} from '../../sources/index.js';
import { removeUnprintable, toSingleLine } from '../../text/html/characters.js';
import { MIN_UNCOMMON_LENGTH, OwnAddresses } from '../sources/hide-own-address.js';
import { isAddress, isPlainAddress, maskText, quotesOf } from '../sources/masking.js';
import type { GatheringContext } from '../services.js';
import { addressesIn, checkAddress, credentialsOf, type Settings } from '../sources/settings.js';
import { openSourceConnection } from '../sources/source-connection.js';
import { shorten } from '../storing/validate.js';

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

export interface VisitOutcome {
  title: string | null;
  /** With the address and memory as the adapter left them; as they were, after a failure. */
  settings: Settings;
  /** Items in replies that the adapter knew to be unchanged, and did not pass on. */
  unchangedItems?: number;
  failure: Failure | null;
}

/** What it takes to make articles of a reply's items without giving the source's address away. */
export interface Reading {
  /** Where the reply came from. */
  url: string;
  /** What relative links resolve against. */
  baseUrl: string;
  ownAddresses: OwnAddresses;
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

function withoutLogin(address: string): string {
  return address.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');
}

/** Only a web page lends its folder to relative links, since its stories live there. */
function readingOf(reply: ReadDocument, addresses: string[]): Reading {
  const url = withoutLogin(reply.url);
  // The crawler passes its pages on parsed, without their bytes.
  const isPage = !reply.bytes?.length || isHtmlPage(reply);
  const baseUrl = URL.parse(isPage ? '.' : '/', url)?.href ?? url;
  const given = addresses.filter(isAddress);
  // A page's footnotes resolve to its bare folder, and a feed may have been redirected to where its key is.
  const folders = given
    .map((address) => new URL('.', address).href)
    .filter((folder) => !isPlainAddress(folder));
  const own = [...given, ...(isPage ? folders : [url].filter(isAddress))];
  return { url, baseUrl, ownAddresses: new OwnAddresses(own, isPage) };
}

/** It becomes the source's name, which everybody reads. */
function titleOf({ title }: ParsedDocument, address: string): string | null {
  const line = toSingleLine(String(title ?? ''));
  const quotes = quotesOf(address, 0).filter((quote) => quote.length >= MIN_UNCOMMON_LENGTH);
  return shorten(maskText(line, quotes), 200) || null;
}

/** Has the adapter read its source, and passes on each parsed reply until `take` says that it has enough. */
export async function visitSource(
  ctx: GatheringContext,
  { adapter, settings, proxyId, ledger, seconds = ctx.config.runSeconds }: VisitTarget,
  take: (document: ParsedDocument, reading: Reading) => Promise<'more' | 'enough'>,
): Promise<VisitOutcome> {
  const { signal, expired, end } = startDeadline(ctx, seconds);
  const runMs = seconds * 1000;
  const windDownAt = performance.now() + (ledger ? runMs - Math.min(WIND_DOWN_MS, runMs / 3) : PREVIEW_MS);
  let proxyPassword = '';
  let replyCount = 0;
  let title: string | null = null;
  try {
    const opened = await openSourceConnection(ctx, { settings, proxyId });
    proxyPassword = opened.proxyPassword;
    const visit: Visit = {
      url: settings.url,
      config: adapter.configSchema.parse(settings.config),
      connection: opened.connection,
      memory: { ...settings.memory },
      ledger: ledger ?? new PassingLedger(),
      isPreview: !ledger,
      startedAt: ctx.now(),
      timeLeftMs: () => windDownAt - performance.now(),
      signal,
    };
    const replies = adapter.source.read(visit)[Symbol.asyncIterator]();
    // An adapter may ignore the signal, so it is raced and then left behind.
    const next = (): ReturnType<typeof replies.next> => Promise.race([expired, replies.next()]);
    try {
      for (let reply = await next(); !reply.done; reply = await next()) {
        if (++replyCount > MAX_REPLIES) throw new Error(`The adapter gave more than ${MAX_REPLIES} replies.`);
        if (typeof reply.value?.url !== 'string') throw new Error('The adapter gave a reply with no url.');
        const reading = readingOf(reply.value, [visit.url, ...addressesIn(settings.config)]);
        const { url } = reading;
        const document = reply.value.parsed ?? adapter.parser.parse({ ...reply.value, url }, visit.config);
        if (!Array.isArray(document?.items)) throw new Error("The adapter's parser gave no list of items.");
        title ??= titleOf(document, settings.url);
        if ((await take(document, reading)) === 'enough') break;
        // An adapter that never waits would keep the deadline, and every request, from being served.
        await nextTurn();
      }
    } finally {
      replies.return?.().catch(() => undefined);
    }
    const url = visit.url === settings.url ? settings.url : checkAddress(adapter, visit.url);
    const memory = JSON.parse(JSON.stringify(visit.memory)) as Settings['memory'];
    return {
      title,
      settings: { ...settings, url, memory },
      unchangedItems: itemCount.safeParse(visit.unchangedItems).data,
      failure: null,
    };
  } catch (error) {
    // Neither is a fault of the source's, and its job runs again afterwards.
    ctx.stopping.throwIfAborted();
    throwIfOutage(error);
    return { title, settings, failure: failureOf(error, [...secretsOf(adapter, settings), proxyPassword]) };
  } finally {
    end();
  }
}

function startDeadline(
  ctx: GatheringContext,
  seconds: number,
): { signal: AbortSignal; expired: Promise<never>; end(): void } {
  ctx.stopping.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(
    () => controller.abort(new SourceError('TIMED_OUT', `The run was stopped after ${seconds} seconds.`)),
    seconds * 1000,
  );
  const stop = (): void => controller.abort(ctx.stopping.reason);
  ctx.stopping.addEventListener('abort', stop);
  const expired = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );
  // It may expire while a reply is being stored, when nobody is waiting on it.
  expired.catch(() => undefined);
  return {
    signal,
    expired,
    end() {
      clearTimeout(timer);
      ctx.stopping.removeEventListener('abort', stop);
    },
  };
}
