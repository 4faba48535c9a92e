import { Refusal, type Context, type Queryable } from '../platform/index.js';
import type { Adapter, ConnectionProvider, ProxySettings } from '../sources/index.js';

export interface Connections {
  /** For what has no proxy of its own. It heeds HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
  straight: ConnectionProvider;
  /** The same connection for as long as the proxy's settings stay the same. */
  through(proxy: ProxySettings): ConnectionProvider;
}

/** What `app/` hands to this stage. */
export interface GatheringServices {
  adapters: Adapter[];
  connections: Connections;
  /** Returns when the articles are through the pipeline. */
  runPipeline(ctx: Context, articleIds: string[]): Promise<void>;
  /** What speaks of these categories, as the ontology stands now. NOT_FOUND for an unknown one. */
  phrasesOfConcepts(db: Queryable, ids: string[]): Promise<string[]>;
}

export type GatheringContext = Context & GatheringServices;

export function requireAdapter({ adapters }: GatheringServices, name: string): Adapter {
  const adapter = adapters.find((known) => known.name === name);
  if (adapter) return adapter;
  const names = adapters.map((known) => known.name).join(', ');
  throw new Refusal(
    'BAD_USER_INPUT',
    `There is no adapter named ${JSON.stringify(name.slice(0, 40))}. The adapters are: ${names}.`,
  );
}
