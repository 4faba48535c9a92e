import { markStale, lockCopies, regroupCopies } from '../../articles/index.js';
import { notFound, takeLock, type Queryable, type Transaction } from '../../platform/index.js';
import type { Publication, RawPublication } from '../../sources/index.js';
import { identify, type Verdicts } from '../identity/identify.js';
import type { Traits } from '../identity/traits.js';
import { borrowDetails } from './borrow-details.js';
import { publishImported } from './publish-imported.js';
import * as queries from './queries.js';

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

export function carrierOf(origin: Origin): string {
  if (origin.sourceId !== null) return origin.sourceId;
  return origin.service ? `${origin.isPublic ? 'public' : 'private'} ${origin.service}` : queries.IMPORTS;
}

/** Whoever reads sightings in order to write them holds this, so two workers that meet one article store it once. */
export function lockSightings(tx: Queryable): Promise<void> {
  return takeLock(tx, 'sightings');
}

// Read under the lock: the source may have turned private while its reply was on the way.
async function ownerOf(tx: Queryable, origin: Origin): Promise<queries.Owner> {
  if (origin.sourceId === null) return origin;
  const [owner] = await tx.prepared<queries.Owner>(
    'select id as "sourceId", is_public as "isPublic" from sources where id = $1',
    [origin.sourceId],
  );
  if (!owner) throw notFound('source', origin.sourceId);
  return owner;
}

function traitsOnly({ publication: _, raw: __, ...traits }: Item): Traits {
  return traits;
}

export async function storeBatch(
  tx: Transaction,
  items: Item[],
  reply: { origin: Origin; fingerprints: ReadonlySet<string>; now: Date; jobsRunAt?: Date },
): Promise<StoredBatch> {
  await lockSightings(tx);
  const owner = await ownerOf(tx, reply.origin);
  const { sourceId, isPublic } = owner;
  const carrier = carrierOf(reply.origin);
  const known = await queries.findSightings(tx, carrier, isPublic, items);
  const verdicts = identify(items, known, {
    isPublic,
    idsAreExact: sourceId === null,
    fingerprints: reply.fingerprints,
  });
  const { edits, guests } = verdicts;
  const ownVersionOf = ({ publication }: Item): queries.OwnVersion => ({ publication, isPublic });

  // The earliest of a group of copies is its original, so a new date may change which one that is.
  const redatedIds = edits.flatMap(({ item, sighting }) =>
    item.datedAt === sighting.datedAt ? [] : (sighting.articleId ?? []),
  );
  if (redatedIds.length > 0) await lockCopies(tx);

  // A feed lists its newest item first, and among equal dates the highest id is shown first.
  const fresh = sourceId === null ? verdicts.fresh : verdicts.fresh.toReversed();
  const storedIds = await queries.insertArticles(
    tx,
    fresh.map((item) => item.publication),
    owner,
    reply.now,
  );
  await queries.insertSightings(tx, carrier, sourceId, [
    ...fresh.map((item, index) => ({ ...traitsOnly(item), articleId: storedIds[index] })),
    ...guests.map(({ item, articleId }) => ({
      ...traitsOnly(item),
      articleId,
      ownVersion: ownVersionOf(item),
    })),
  ]);
  await queries.addToCarriers(
    tx,
    guests.map((guest) => guest.articleId),
    sourceId,
  );

  await queries.updateSightings(
    tx,
    edits.map(({ item, sighting: { id, isGuest } }) => ({
      ...traitsOnly(item),
      id,
      ownVersion: isGuest ? ownVersionOf(item) : undefined,
    })),
  );
  const updated = await queries.updateArticles(
    tx,
    edits.flatMap(({ item, sighting: { articleId, isGuest } }) =>
      articleId === null || isGuest ? [] : [{ ...item.publication, id: articleId }],
    ),
    reply.now,
  );
  await regroupCopies(tx, redatedIds);
  const editedFingerprints = edits.map(({ item }) => item.fingerprint);
  const published =
    carrier === queries.IMPORTS && isPublic ? await publishImported(tx, editedFingerprints, reply.now) : [];

  const changedIds = [...storedIds, ...updated.filter((row) => row.isRewritten).map((row) => row.id)];
  if (changedIds.length > 0) {
    await markStale(tx, changedIds, 'analyse');
  }
  const placed = [
    ...fresh.map((item, index) => ({ item, articleId: storedIds[index] })),
    ...edits.map(({ item, sighting }) => ({ item, articleId: sighting.articleId })),
    ...guests,
  ].flatMap(({ item, articleId }) => (articleId ? [{ raw: item.raw, articleId }] : []));
  const hostIds = [
    ...guests.map((guest) => guest.articleId),
    ...edits.flatMap((edit) => edit.sighting.articleId ?? []),
  ];
  const completedIds = await borrowDetails(tx, hostIds, reply.now);
  return {
    verdicts,
    storedIds,
    updatedIds: [...new Set([...updated.map((row) => row.id), ...published])],
    changedIds: [...new Set([...changedIds, ...completedIds, ...published])],
    placed,
  };
}
