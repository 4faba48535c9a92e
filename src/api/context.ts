import DataLoader from 'dataloader';
import type { AccountServices } from '../accounts/index.js';
import type { GatheringServices } from '../intake/index.js';
import { notFound, type Context } from '../platform/index.js';
import type { Operation } from './graphql/check-operation.js';
import type { RequestShare } from './sharing/request-share.js';
import type { Share } from './sharing/share.js';

/** What the stages need from `app/` beyond the base context. */
export type Services = AccountServices & GatheringServices;

/** The context of an HTTP request, which a socket's is not. */
export type RequestContext = ApiContext & { share: RequestShare };

/** Answers many keys with a fixed number of statements: one value for each key, in the keys' order. */
export type Batch<Key, Value> = (ctx: ApiContext, keys: readonly Key[]) => Promise<Value[]>;

/** What has happened while a request was answered. */
export interface Trace {
  /** It asked for the time or for the caller's address, which may be different when it is sent again. */
  usedCircumstances: boolean;
  /** Set if it was a query, and had no errors. */
  cleanQuery?: Operation;
  /** The length of the articles' bodies in the answer so far. */
  bodyCharacters: number;
}

export interface ApiContext extends Context, Services {
  trace: Trace;
  share: Share;
  loaders: Map<unknown, unknown>;
  /** The caller's IP address, as trusted proxies report it. */
  clientAddress(): string;
  /** Where the caller reaches this server, with no last slash. */
  publicUrl(): string;
  /** Brings `actor` up to date, for what outlives a request. Refuses a token that is no longer valid. */
  reauthenticate(): Promise<void>;
}

/** Joins the keys that a request's resolvers ask of one `batch` function into one call of it. */
export function load<Key, Value>(ctx: ApiContext, batch: Batch<Key, Value>, key: Key): Promise<Value> {
  let loader = ctx.loaders.get(batch) as DataLoader<Key, Value> | undefined;
  if (!loader) {
    // No cache: a request's second mutation must see what its first one changed.
    // Async, because DataLoader would turn a refusal that is thrown at once into a TypeError.
    loader = new DataLoader(async (keys) => batch(ctx, keys), { cache: false });
    ctx.loaders.set(batch, loader);
  }
  return loader.load(key);
}

/** For a field that cannot be null, whose row may have been deleted since its parent was read. */
export async function required<Value>(
  kind: string,
  id: string,
  loading: Promise<Value | null> | null,
): Promise<Value> {
  const value = await loading;
  if (value === null) throw notFound(kind, id);
  return value;
}
