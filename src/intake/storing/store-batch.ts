import { addArticleSource, insertArticles, updateArticles } from '../../articles/index.js';
import { notFound, type Queryable, type Transaction } from '../../platform/index.js';
import type { Publication, RawPublication } from '../../sources/index.js';
import { identify, type Verdicts } from '../identity/identify.js';
import type { Traits } from '../identity/traits.js';
import { borrowDetails } from './borrow-details.js';
import { publishImported } from './publish-imported.js';
import {
  findSightings,
  IMPORTS,
  insertSightings,
  lockSightings,
  updateSightings,
  type NewSighting,
} from './sightings.js';

/** Where items come from: a source, or an import or search that says whether everybody may read them. */
export type Origin = { sourceId: string } | { sourceId: null; isPublic: boolean; service?: string };

export interface Item extends Traits {
  raw: RawPublication;
  publication: Publication;
}

/** An item that is new or has changed, and the article that stands for it. */
export interface Placed {
  raw: RawPublication;
  articleId: string;
}

export interface StoredBatch {
  verdicts: Verdicts<Item>;
  storedIds: string[];
  updatedIds: string[];
  changedIds: string[];
  placed: Placed[];
}

export function supplierOf(origin: Origin): string {
  if (origin.sourceId !== null) return origin.sourceId;
  return origin.service ? `${origin.isPublic ? 'public' : 'private'} ${origin.service}` : IMPORTS;
}

// Read under the lock: the source may have turned private while its reply was on the way.
async function isOriginPublic(tx: Queryable, origin: Origin): Promise<boolean> {
  if (origin.sourceId === null) return origin.isPublic;
  const [source] = await tx.prepared<{ isPublic: boolean }>(
    'select is_public as "isPublic" from sources where id = $1',
    [origin.sourceId],
  );
  if (!source) throw notFound('source', origin.sourceId);
  return source.isPublic;
}

export async function storeBatch(
  tx: Transaction,
  items: Item[],
  { origin, fingerprints, now }: { origin: Origin; fingerprints: ReadonlySet<string>; now: Date },
): Promise<StoredBatch> {
  await lockSightings(tx);
  const { sourceId } = origin;
  const isPublic = await isOriginPublic(tx, origin);
  const supplier = supplierOf(origin);
  const known = await findSightings(tx, supplier, isPublic, items);
  const verdicts = identify(items, known, { isPublic, idsAreExact: sourceId === null, fingerprints });
  const { edits, storedElsewhere } = verdicts;

  const changes = edits.flatMap(({ item: { publication }, sighting: { articleId: id, isSecondary } }) => {
    // A date that the source has ceased to give is kept.
    const date = publication.publishedAt ? {} : { publishedAt: undefined, datePrecision: undefined };
    return id === null || isSecondary ? [] : [{ id, ...publication, ...date }];
  });
  const updated = await updateArticles(tx, changes, now);
  // A feed lists its newest item first, and among equal dates the highest id is shown first.
  const fresh = sourceId === null ? verdicts.fresh : verdicts.fresh.toReversed();
  const newArticles = fresh.map(({ publication }) => ({ sourceId, isPublic, ...publication }));
  const storedIds = await insertArticles(tx, newArticles, now);
  const sharedIds = storedElsewhere.map(({ articleId }) => articleId);
  if (sourceId !== null) await addArticleSource(tx, sharedIds, sourceId);

  const added = [
    ...fresh.map((item, index) => ({ item, articleId: storedIds[index] as string, isSecondary: false })),
    ...storedElsewhere.map((found) => ({ ...found, isSecondary: true })),
  ];
  const edited = edits.map(({ item, sighting }) => ({ ...sighting, item }));
  function toSighting({ item, articleId, isSecondary }: (typeof added | typeof edited)[number]): NewSighting {
    const { publication, raw: _, ...traits } = item;
    return { articleId, ownVersion: isSecondary ? { publication, isPublic } : null, ...traits };
  }
  await insertSightings(tx, supplier, sourceId, added.map(toSighting));
  await updateSightings(
    tx,
    edited.map((edit) => ({ ...toSighting(edit), id: edit.id })),
  );

  const editedFingerprints = edits.map(({ item }) => item.fingerprint);
  const published =
    supplier === IMPORTS && isPublic ? await publishImported(tx, editedFingerprints, now) : [];
  const editedIds = edited.flatMap(({ articleId }) => articleId ?? []);
  const completedIds = await borrowDetails(tx, [...sharedIds, ...editedIds], now);
  const rewrittenIds = updated.filter(({ staleFrom }) => staleFrom !== null).map(({ id }) => id);
  return {
    verdicts,
    storedIds,
    updatedIds: [...new Set([...updated.map(({ id }) => id), ...published])],
    changedIds: [...new Set([...storedIds, ...rewrittenIds, ...completedIds, ...published])],
    placed: [...added, ...edited].flatMap(({ item, articleId }) =>
      articleId ? [{ raw: item.raw, articleId }] : [],
    ),
  };
}
