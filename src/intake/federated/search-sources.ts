import { hash } from 'node:crypto';
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { checkInput, Refusal, shortText } from '../../platform/index.js';
import { SourceError, type SourceFault } from '../../sources/index.js';
import { parseQuery, QueryError, type QueryWord } from '../../text/search/parse-query.js';
import type { GatheringContext } from '../services.js';
import { checkConfig } from '../sources/settings.js';
import { validate, withTitle } from '../storing/validate.js';
import { failureOf, visitSource, type Failure } from '../runs/visit-source.js';
import { choiceSchema, chooseServices, savedSettingsOf, type Service } from './choose-services.js';
import { mergeResults, type RemoteResult, type Version } from './merge-results.js';

const MAX_SEARCHES_AT_ONCE = 8;

export const keywordsSchema = shortText(4000);
const searchSchema = choiceSchema.extend({
  query: keywordsSchema,
  limit: z.int().min(1).max(500).nullish(),
  perSource: z.int().min(1).max(100).nullish(),
  timeoutSeconds: z.number().min(0.1).max(60).nullish(),
});

export interface ServiceStatus {
  sourceId: string | null;
  adapter: string;
  name: string;
  status: 'OK' | 'FAILED' | 'TIMED_OUT';
  found: number;
  error: string | null;
  fault: SourceFault | null;
  milliseconds: number;
}

interface Question {
  query: string;
  maxItems: number;
  seconds: number;
}

const searchesUnderWay = (): { count: number } => ({ count: 0 });

function rankedWordsOf(query: string): QueryWord[] {
  try {
    return parseQuery(query).ranked;
  } catch (error) {
    throw error instanceof QueryError ? new Refusal('BAD_USER_INPUT', error.message) : error;
  }
}

async function ask(
  ctx: GatheringContext,
  { adapter, source }: Service,
  { query, maxItems, seconds }: Question,
): Promise<{ versions: Version[]; status: ServiceStatus }> {
  const startedAt = performance.now();
  const origin = { sourceId: source?.id ?? null, adapter: adapter.name };
  // Filled as replies come, so that a later failure does not take them away.
  const versions: Version[] = [];
  let failure: Failure | null;
  try {
    if (source?.retryAt && source.retryAt > ctx.now()) {
      throw new SourceError(
        'RATE_LIMITED',
        `It asked not to be called before ${source.retryAt.toISOString()}.`,
      );
    }
    const saved = savedSettingsOf(ctx, { adapter, source });
    const config = checkConfig(adapter, adapter.search?.configFor(query, maxItems), saved.config);
    const service = `${adapter.name} ${hash('sha1', saved.url).slice(0, 12)}`;
    const settings = { ...saved, config, memory: {} };
    const target = { adapter, settings, proxyId: source?.proxyId ?? null, seconds };
    const outcome = await visitSource(ctx, target, async ({ items }, { baseUrl, ownAddresses }) => {
      for (const raw of items) {
        const { publication, rejection } = validate(raw, baseUrl, () => null);
        if (rejection) continue;
        const shown = withTitle(ownAddresses.hideInPublication(publication));
        versions.push({ ...origin, service, place: versions.length, publication: shown });
        if (versions.length === maxItems) return 'enough';
      }
      return 'more';
    });
    failure = outcome.failure;
  } catch (error) {
    failure = failureOf(error);
  }
  const failed = failure?.fault === 'TIMED_OUT' ? 'TIMED_OUT' : 'FAILED';
  const status: ServiceStatus = {
    ...origin,
    name: source?.name ?? adapter.name,
    status: failure ? failed : 'OK',
    found: versions.length,
    error: failure?.message ?? null,
    fault: failure?.fault ?? null,
    milliseconds: Math.round(performance.now() - startedAt),
  };
  return { versions, status };
}

/** Asks the services at once and merges what they find. Stores nothing, and counts as no source's run. */
export async function searchSources(
  ctx: GatheringContext,
  input: z.input<typeof searchSchema>,
): Promise<{ results: RemoteResult[]; totalCount: number; sources: ServiceStatus[] }> {
  requirePermission(ctx.actor, 'search other services');
  const { query, limit, perSource, timeoutSeconds, ...choice } = checkInput(searchSchema, input);
  const words = rankedWordsOf(query);
  const services = await chooseServices(ctx, choice);
  const question = { query, maxItems: perSource ?? 25, seconds: timeoutSeconds ?? 10 };

  const underWay = ctx.shared(searchesUnderWay);
  if (underWay.count >= MAX_SEARCHES_AT_ONCE) {
    throw new Refusal('RATE_LIMITED', `${underWay.count} searches are under way already. Try again shortly.`);
  }
  underWay.count++;
  const answers = await Promise.all(services.map((service) => ask(ctx, service, question))).finally(
    () => underWay.count--,
  );
  const versions = answers.map((answer) => answer.versions);
  const results = mergeResults(words, versions);
  const sources = answers.map((answer) => answer.status);
  return { results: results.slice(0, limit ?? 20), totalCount: results.length, sources };
}
