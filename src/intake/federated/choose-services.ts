import { In } from 'typeorm';
import { z } from 'zod';
import { findRows, notFound, Refusal } from '../../platform/index.js';
import type { Adapter } from '../../sources/index.js';
import { requireAdapter, type GatheringContext } from '../services.js';
import { openSettings, tryOpenSettings, type Settings } from '../sources/settings.js';
import { SourceEntity, type Source } from '../sources/source.entity.js';

const MAX_SERVICES = 30;

export const choiceSchema = z.object({
  sourceIds: z.array(z.string()).max(MAX_SERVICES).nullish(),
  adapters: z.array(z.string()).max(MAX_SERVICES).nullish(),
});
export type Choice = z.infer<typeof choiceSchema>;

/** Something to ask: an adapter, with the address, keys and proxy of a saved source if there is one. */
export interface Service {
  adapter: Adapter;
  source: Source | null;
}

export function savedSettingsOf(ctx: GatheringContext, { adapter, source }: Service): Settings {
  const url = adapter.defaultUrl ?? '';
  return source ? openSettings(ctx, source) : { url, addedUrl: url, config: {}, memory: {} };
}

function requireSearchable(ctx: GatheringContext, name: string): Adapter {
  const adapter = requireAdapter(ctx, name);
  if (adapter.search) return adapter;
  throw new Refusal('BAD_USER_INPUT', `The ${name} adapter cannot be searched for keywords.`);
}

function worksUnsaved(adapter: Adapter): boolean {
  try {
    return Boolean(adapter.defaultUrl && adapter.configSchema.parse(adapter.search?.configFor('words', 1)));
  } catch {
    return false;
  }
}

/** The oldest saved search at each of the adapter's addresses, else the adapter by itself if it needs no key. */
function servicesOf(ctx: GatheringContext, adapter: Adapter, saved: Source[]): Service[] {
  const byAddress = new Map<string, Service>();
  for (const source of saved) {
    // With no address of its own an adapter may list anything; only a source with keywords is a search.
    const isSearch = source.adapter === adapter.name && (adapter.defaultUrl || 'query' in source.config);
    if (!isSearch) continue;
    const { url } = tryOpenSettings(ctx, source) ?? source;
    if (!byAddress.has(url)) byAddress.set(url, { adapter, source });
  }
  if (byAddress.size > 0) return [...byAddress.values()];
  return worksUnsaved(adapter) ? [{ adapter, source: null }] : [];
}

/** With no choice made, every service that can be searched. */
export async function chooseServices(
  ctx: GatheringContext,
  { sourceIds, adapters }: Choice,
): Promise<Service[]> {
  const isDefault = sourceIds == null && adapters == null;
  const ids = [...new Set(sourceIds)];
  const services = (await findRows(ctx.db, SourceEntity, ids)).map((source, index): Service => {
    if (!source) throw notFound('source', ids[index] ?? '');
    return { adapter: requireSearchable(ctx, source.adapter), source };
  });

  const wanted = isDefault
    ? ctx.adapters.filter((adapter) => adapter.search)
    : [...new Set(adapters)].map((name) => requireSearchable(ctx, name));
  const where = { adapter: In(wanted.map((adapter) => adapter.name)) };
  const saved = await ctx.db.manager.find(SourceEntity, { where, order: { id: 'ASC' } });
  for (const adapter of wanted) {
    const found = servicesOf(ctx, adapter, saved);
    if (found.length === 0 && !isDefault) {
      throw new Refusal(
        'BAD_USER_INPUT',
        `The ${adapter.name} adapter needs a key or an address: add a source of it first.`,
      );
    }
    services.push(...found.filter(({ source }) => !source || !ids.includes(source.id)));
  }
  if (services.length === 0 || services.length > MAX_SERVICES) {
    throw new Refusal('BAD_USER_INPUT', `Choose from 1 to ${MAX_SERVICES} sources or adapters to search.`);
  }
  return services;
}
