import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { checkInput } from '../../platform/index.js';
import type { Adapter } from '../../sources/index.js';
import { checkNewSource, findOrAddSource, type NewSourceInput } from '../sources/add-source.js';
import type { GatheringContext } from '../services.js';
import type { Source } from '../sources/source.entity.js';
import { shorten } from '../storing/validate.js';
import { choiceSchema, chooseServices, savedSettingsOf } from './choose-services.js';
import { keywordsSchema } from './search-sources.js';

const scheduleSchema = choiceSchema.extend({
  query: keywordsSchema,
  schedule: z.string().nullish(),
  public: z.boolean().nullish(),
});

/** Only the settings that hold the keywords. The rest tunes a one-off search: best first, few and quick. */
function keywordSettings({ search }: Adapter, query: string): object {
  const settingsFor = (words: string): Record<string, unknown> => search?.configFor(words, 1) ?? {};
  const other = settingsFor(`other ${query}`);
  return Object.fromEntries(
    Object.entries(settingsFor(query)).filter(([name, value]) => !isDeepStrictEqual(value, other[name])),
  );
}

/** Makes a source of the query at each service, with that service's address, keys and proxy; or finds the one there is. */
export async function scheduleSearch(
  ctx: GatheringContext,
  input: z.input<typeof scheduleSchema>,
): Promise<Source[]> {
  requirePermission(ctx.actor, 'manage sources');
  const { query, sourceIds, adapters, ...shared } = checkInput(scheduleSchema, input);
  const wanted = (await chooseServices(ctx, { sourceIds, adapters })).map((service): NewSourceInput => {
    const { addedUrl, config, access } = savedSettingsOf(ctx, service);
    return {
      ...shared,
      adapter: service.adapter.name,
      name: shorten(`${service.adapter.name}: ${query}`, 200),
      url: addedUrl,
      config: { ...config, ...keywordSettings(service.adapter, query) },
      access: { headers: access },
      proxyId: service.source?.proxyId,
    };
  });
  // A query that one service refuses must not leave half of the sources made.
  for (const source of wanted) checkNewSource(ctx, source);
  const sources: Source[] = [];
  for (const source of wanted) sources.push((await findOrAddSource(ctx, source)).source);
  return sources;
}
