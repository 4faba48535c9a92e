import { randomUUID } from 'node:crypto';
import { VersionedCache, type Queryable } from '../../platform/index.js';
import type { Categoriser, CategoryModel } from '../../text/analysis/index.js';

type ModelRow = Pick<CategoryModel, 'categories' | 'labels'> & { features: Buffer; weights: Buffer };

/** Names the labels that the model was last trained on, even if they were too few to make one. */
export const MODEL_STAMP = `coalesce((select stamp from category_model), '')`;

export const currentModel = new VersionedCache<Categoriser['model']>(MODEL_STAMP, async (db) => {
  const [row] = await db.query<ModelRow>('select categories, labels, features, weights from category_model');
  if (!row?.categories.length) return null;
  return {
    ...row,
    // Threads serve every database that the process has open, so their stamp names this very copy.
    stamp: randomUUID(),
    features: new Int32Array(toShared(row.features)),
    weights: new Float32Array(toShared(row.weights)),
  };
});

export async function writeModel(tx: Queryable, stamp: string, model: CategoryModel | null): Promise<void> {
  await tx.query('delete from category_model');
  await tx.query(
    'insert into category_model (stamp, categories, labels, features, weights) values ($1, $2, $3, $4, $5)',
    [
      stamp,
      JSON.stringify(model?.categories ?? []),
      model?.labels ?? 0,
      Buffer.from(model?.features.buffer ?? new ArrayBuffer(0)),
      Buffer.from(model?.weights.buffer ?? new ArrayBuffer(0)),
    ],
  );
}

/** Threads read shared memory in place. */
function toShared(bytes: Buffer): SharedArrayBuffer {
  const shared = new SharedArrayBuffer(bytes.length);
  new Uint8Array(shared).set(bytes);
  return shared;
}
