import { isDeepStrictEqual } from 'node:util';
import { mapValues } from 'es-toolkit/object';
import { z } from 'zod';
import type { Adapter, ReadDocument, Visit } from '../adapter.js';
import { completePublication } from '../complete-publication.js';
import type { ConnectionProvider, WebDocument, WebRequest } from '../connection.js';
import { PassingLedger } from '../passing-ledger.js';
import { StraightConnection } from '../connections/index.js';
import { DATE_PRECISIONS } from '../publication.js';
import { SourceError } from '../source-error.js';
import { faultsOf, findShapeFaults } from './adapter-shape.js';
import { withinTime } from './within-time.js';

export interface AdapterSample {
  /** A source that has at least one item. Default: the adapter's `defaultUrl`. */
  url?: string;
  config?: unknown;
  /** Default: a straight connection that may reach `allowHosts`. */
  connection?: ConnectionProvider;
  allowHosts?: string[];
  /** For each reading of the source. Default 30 s. */
  timeoutMs?: number;
}

export interface AdapterReport {
  passed: boolean;
  /** A check that others depend on ends the list when it fails. */
  checks: { name: string; faults: string[] }[];
}

interface Reading {
  documents: WebDocument[];
  requests: (WebRequest | undefined)[];
  memory: Visit['memory'];
}

const DOCUMENTS_READ = 3;
const FAULTS_SHOWN = 5;

const text = z.string().nullish();
const texts = z.array(z.string()).nullish();
const documentShape = z.object({ url: z.url(), bytes: z.instanceof(Uint8Array) });
const documentsShape = z.array(documentShape).min(1, 'It yielded no document');
const memoryShape = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.undefined()]));
// Gathering drops what it cannot use without a word; here a misspelt field or a date left as text is a fault.
const itemShape = z.strictObject({
  ...mapValues(completePublication({}, null), () => text),
  baseUrl: z.unknown().optional(),
  enclosures: z.unknown().optional(),
  externalId: z.union([z.string(), z.number()]).nullish(),
  publishedAt: z.date().nullish(),
  datePrecision: z.enum(DATE_PRECISIONS).nullish(),
  authors: texts,
  tags: texts,
});

const brokenService: ConnectionProvider = {
  connect: async (url) => ({ url, status: 500, headers: {}, bytes: new Uint8Array() }),
  isConnectible: async () => true,
};

async function read(
  adapter: Adapter,
  sample: AdapterSample,
  connection: ConnectionProvider,
): Promise<Reading> {
  const reading: Reading = { documents: [], requests: [], memory: {} };
  const url = sample.url ?? adapter.defaultUrl;
  if (!url) throw new Error('Give the url of a sample source; the adapter has no defaultUrl.');
  const stop = new AbortController();
  const visit: Visit = {
    url,
    config: adapter.configSchema.parse(sample.config ?? {}),
    connection: {
      connect(address, request) {
        reading.requests.push(request);
        return connection.connect(address, request);
      },
      isConnectible: (address) => connection.isConnectible(address),
    },
    memory: reading.memory,
    ledger: new PassingLedger(),
    isPreview: false,
    startedAt: new Date(),
    timeLeftMs: () => Infinity,
    signal: stop.signal,
  };
  async function collect(): Promise<Reading> {
    for await (const document of adapter.source.read(visit)) {
      if (reading.documents.push(document) === DOCUMENTS_READ) break;
    }
    return reading;
  }
  return withinTime(sample.timeoutMs ?? 30_000, collect()).finally(() => stop.abort());
}

function findItemFaults(adapter: Adapter, documents: ReadDocument[], config: unknown): string[] {
  const parsed = documents.map((document) => document.parsed ?? adapter.parser.parse(document, config));
  const faults = parsed.flatMap((result) => faultsOf(z.object({ items: z.array(itemShape) }), result));
  if (faults.length > 0) return faults;
  const items = parsed.flatMap((result) => result.items.map((item) => completePublication(item, null)));
  if (items.length === 0) return ['The sample gave no items.'];
  if (items.some((item) => !item.title && !item.html)) faults.push('An item has neither a title nor a body.');
  const ids = items.flatMap((item) => item.externalId ?? []);
  if (new Set(ids).size < ids.length) faults.push('Two items have the same externalId.');
  return faults;
}

/** A SourceError is the right way to fail. */
function faultsOfFailure(error: unknown): string[] {
  return error instanceof SourceError
    ? []
    : [`Throw a SourceError that names the cause, not ${String(error)}`];
}

/** Tries an adapter on a sample source, and on a failing and a damaged one. Needs no database. */
export async function checkAdapter(candidate: unknown, sample: AdapterSample = {}): Promise<AdapterReport> {
  const report: AdapterReport = { passed: true, checks: [] };
  async function check(
    name: string,
    findFaults: () => string[] | Promise<string[]>,
    faultsOfError = (error: unknown): string[] => [String(error)],
  ): Promise<void> {
    const faults = await Promise.resolve().then(findFaults).catch(faultsOfError);
    report.checks.push({ name, faults: faults.slice(0, FAULTS_SHOWN) });
    report.passed &&= faults.length === 0;
  }

  await check('has the members of an adapter', () => findShapeFaults(candidate));
  if (!report.passed) return report;
  const adapter = candidate as Adapter;
  const { configSchema, parser, search } = adapter;
  await check('accepts the sample settings', () => faultsOf(configSchema, sample.config ?? {}));
  if (!report.passed) return report;
  const config = configSchema.parse(sample.config ?? {});

  const straight = new StraightConnection({ allowHosts: sample.allowHosts });
  const reading = read(adapter, sample, sample.connection ?? straight).finally(() => straight.close());
  await check('reads the sample source', async () => faultsOf(documentsShape, (await reading).documents));
  if (!report.passed) return report;
  const { documents, requests, memory } = await reading;
  const parseAll = (replies: WebDocument[]): unknown => replies.map((reply) => parser.parse(reply, config));

  await check('fetches through the connection, with the signal', () => {
    if (requests.length === 0) return ['It made no request through visit.connection.'];
    return requests.every((request) => request?.signal) ? [] : ['A request lacks visit.signal.'];
  });
  await check('gives well-formed items', () => findItemFaults(adapter, documents, config));
  await check('parses a reply the same way twice', () =>
    isDeepStrictEqual(parseAll(documents), parseAll(documents)) ? [] : ['The two results differ.'],
  );
  await check('remembers only text, numbers and booleans', () => faultsOf(memoryShape, memory));

  async function readBrokenService(): Promise<string[]> {
    parseAll((await read(adapter, sample, brokenService)).documents);
    return ['HTTP 500 passed for a success. Use requireSuccess.'];
  }
  function parseHalves(): string[] {
    parseAll(
      documents.map((reply) => ({ ...reply, bytes: reply.bytes.subarray(0, reply.bytes.length >> 1) })),
    );
    return [];
  }
  await check('fails when the service does', readBrokenService, faultsOfFailure);
  await check('names the cause of a damaged reply', parseHalves, faultsOfFailure);
  if (!search) return report;
  await check('turns keywords into valid settings', () =>
    faultsOf(configSchema, { ...(sample.config as object), ...search.configFor('sample words', 10) }),
  );
  return report;
}
