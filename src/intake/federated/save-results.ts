import type { GatheringContext } from '../services.js';
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { checkInput, Refusal, type Context } from '../../platform/index.js';
import type { Publication } from '../../sources/index.js';
import { fingerprintOf } from '../identity/traits.js';
import { supplierOf } from '../storing/store-batch.js';
import { storePublications } from '../storing/store-publications.js';
import { Tally } from '../storing/tally.js';
import type { RemoteResult } from './merge-results.js';

/** Tells a reference from anything else that the vault encrypts. */
const PREFIX = 'search result\n';

const savingSchema = z.object({ references: z.array(z.string()).max(500), public: z.boolean().nullish() });

interface SavedVersion {
  service: string;
  publication: Publication;
}

/** The result itself, encrypted: no client can alter it, and any server can save it without having kept it. */
export function referenceOf(ctx: Context, { versions }: RemoteResult): string {
  const saved: SavedVersion[] = versions.map(({ service, publication }) => ({ service, publication }));
  return ctx.vault.encrypt(PREFIX + JSON.stringify(saved));
}

function openReference(ctx: Context, reference: string, index: number): SavedVersion[] {
  try {
    const text = ctx.vault.decrypt(reference);
    if (!text.startsWith(PREFIX)) throw new Error('It is something else.');
    return JSON.parse(text.slice(PREFIX.length), (name, value) =>
      name === 'publishedAt' && value ? new Date(value) : value,
    ) as SavedVersion[];
  } catch {
    throw new Refusal('BAD_USER_INPUT', `references.${index}: is not the reference of a search result.`);
  }
}

/** Stores every version of each result. Gives each one's article, or null where a moderator has deleted that. */
export async function saveSearchResults(
  ctx: GatheringContext,
  input: z.input<typeof savingSchema>,
): Promise<(string | null)[]> {
  requirePermission(ctx.actor, 'search other services');
  const request = checkInput(savingSchema, input);
  const isPublic = request.public ?? false;
  if (isPublic) requirePermission(ctx.actor, 'publish articles');
  const works = request.references.map((reference, index) => openReference(ctx, reference, index));

  // First versions go first, so that an article is the version that the result showed.
  const tally = new Tally();
  for (let rank = 0; works.some((versions) => rank < versions.length); rank++) {
    const versions = works.flatMap((work) => work[rank] ?? []);
    for (const service of new Set(versions.map((version) => version.service))) {
      const publications = versions
        .filter((version) => version.service === service)
        .map((version) => version.publication);
      await storePublications(ctx, publications, { origin: { sourceId: null, isPublic, service }, tally });
    }
  }
  await ctx.runPipeline(ctx, tally.changedIds);

  const fingerprints = works.map((versions) =>
    versions.map(({ service, publication }) =>
      fingerprintOf(supplierOf({ sourceId: null, isPublic, service }), publication),
    ),
  );
  const sightings = await ctx.db.query<{ fingerprint: string; id: string | null }>(
    'select fingerprint, article_id as id from sightings where fingerprint = any($1::bigint[])',
    [fingerprints.flat()],
  );
  const articleIds = new Map(sightings.map(({ fingerprint, id }) => [fingerprint, id]));
  return fingerprints.map(
    (own) => own.map((fingerprint) => articleIds.get(fingerprint)).find(Boolean) ?? null,
  );
}
