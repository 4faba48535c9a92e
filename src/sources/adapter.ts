import type { ZodType } from 'zod';
import type { Teaser, TitledLink } from '../text/listing/teasers.js';
import type { ConnectionProvider, WebDocument } from './connection.js';
import type { Ledger } from './ledger.js';
import type { RawPublication } from './publication.js';

/** What a source carries from one run to the next: validators, a harvest date, a cursor. Plain JSON. */
export type SourceMemory = Record<string, string | number | boolean | undefined>;

/** One run of one source. */
export interface Visit<Config = unknown> {
  /** The feed, start page or base address. Set it when the source has moved for good. */
  url: string;
  readonly config: Config;
  readonly connection: ConnectionProvider;
  /** Empty at first. Changes are saved once everything that the run found is stored. */
  readonly memory: SourceMemory;
  /** Set it to the number of items in a reply that is not yielded because it is the same as the last. */
  unchangedItems?: number;
  /** For a source that follows links. What it yields is stored by the time that it is resumed. */
  readonly ledger: Ledger;
  /** True when nothing is stored and somebody is waiting for the first reply. */
  readonly isPreview: boolean;
  readonly startedAt: Date;
  /** Until a source that can leave the rest to its next run should start no more requests. */
  timeLeftMs(): number;
  /** Aborted when the run is out of time or Gleaner is stopping. */
  readonly signal: AbortSignal;
}

/** Knows a service's queries and paging. Yields no reply when nothing has changed. */
export interface WebInfoSource<Config = unknown> {
  read(visit: Visit<Config>): AsyncIterable<ReadDocument>;
}

export interface ReadDocument extends WebDocument {
  /** Set by a source that had to parse it to know what to fetch next. The parser is then not called. */
  parsed?: ParsedDocument;
}

export interface ParsedDocument {
  title?: string | null;
  items: RawPublication[];
  /** Pages that could not be read. The run lists them among its rejected items. */
  failed?: { url: string; reason: string }[];
  /** For a start page: it is kept as that day's. */
  frontPage?: { title?: string; teasers: Teaser[] };
  /** For a document of one item: the link that led to it, that link's teaser, and the page's "see also" links. */
  story?: { link: string; teaser?: Teaser; related: TitledLink[] };
}

/** Knows a service's formats. Pure; throws a `SourceError` that names the cause for what it cannot read. */
export interface WebInfoParser<Config = unknown> {
  /** `config` is absent when a document is read on its own, with no source behind it. */
  parse(document: WebDocument, config?: Config): ParsedDocument;
}

export interface Adapter<Config = unknown> {
  name: string;
  description: string;
  /** The service's base address. Without one, every source must give its `url`. */
  defaultUrl?: string;
  /** An object schema. Settings marked `.meta({ writeOnly: true })` are encrypted and never shown again. */
  configSchema: ZodType<Config>;
  source: WebInfoSource<Config>;
  parser: WebInfoParser<Config>;
  /**
   * Present if the service can be asked for keywords. A one-off search, best match first, is a visit with an
   * empty memory whose config is `configSchema.parse({ ...savedSettings, ...configFor(query, maxItems) })`.
   */
  search?: { configFor(query: string, maxItems: number): Partial<Config> };
}

/** Infers the type of `config` from the schema. */
export function defineAdapter<Config>(adapter: Adapter<Config>): Adapter<Config> {
  return adapter;
}
