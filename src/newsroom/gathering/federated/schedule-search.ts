import { z } from 'zod';
import { requirePermission } from '../../../accounts/index.js';
import { checkInput } from '../../../platform/index.js';
import { checkNewSource, findOrAddSource, type NewSourceInput } from '../add-source.js';
import type { GatheringContext } from '../services.js';
import type { Source } from '../source.entity.js';
import { shorten } from '../storing/validate.js';
import { choiceSchema, chooseServices, settingsFor, type Service } from './choose-services.js';
import { keywordsSchema } from './search-sources.js';

const ITEMS_PER_RUN = 100;

const scheduleSchema = choiceSchema.extend({
  query: keywordsSchema,
  schedule: z.string().nullish(),
  public: z.boolean().nullish(),
});

/** A one-off search wants the best matches and a standing one the newest, so only the keywords are taken over. */
function standingConfig(ctx: GatheringContext, service: Service, query: string): Record<string, unknown> {
  const { config } = settingsFor(ctx, service, query, ITEMS_PER_RUN);
  const { sort: _, ...unsorted } = config;
  return service.adapter.configSchema.safeParse(unsorted).success ? unsorted : config;
}

/** Makes a source of the query at each service, with that service's address, keys and proxy; or finds the one there is. */
export async function scheduleSearch(
  ctx: GatheringContext,
  input: z.input<typeof scheduleSchema>,
): Promise<Source[]> {
  requirePermission(ctx.actor, 'manage sources');
  const { query, sourceIds, adapters, ...shared } = checkInput(scheduleSchema, input);
  const wanted = (await chooseServices(ctx, { sourceIds, adapters })).map((service): NewSourceInput => {
    const { addedUrl, access } = settingsFor(ctx, service, query, ITEMS_PER_RUN);
    return {
      ...shared,
      adapter: service.adapter.name,
      name: shorten(`${service.adapter.name}: ${query}`, 200),
      url: addedUrl,
      config: standingConfig(ctx, service, query),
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
