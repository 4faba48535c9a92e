import { randomUUID } from 'node:crypto';
import type { Context, Queryable } from '../../../platform/index.js';
import type { Categoriser, CategoryModel } from '../../../text/analysis/index.js';

type Model = Categoriser['model'];
type ModelRow = Pick<CategoryModel, 'categories' | 'labels'> & {
  stamp: string;
  features: Buffer;
  weights: Buffer;
};

/** Names the labels that the model was last trained on, even if they were too few to make one. */
export const MODEL_STAMP = `coalesce((select stamp from category_model), '')`;

const emptyCopy = (): { stamp?: string; model: Model } => ({ model: null });

/** Reads the weights only when they are not the ones in memory. */
export async function readModel(ctx: Context, stamp: string): Promise<Model> {
  const copy = ctx.shared(emptyCopy);
  if (copy.stamp === stamp) return copy.model;
  const [row] = await ctx.db.query<ModelRow>(
    'select stamp, categories, labels, features, weights from category_model',
  );
  // Threads serve every database that the process has open, so their stamp names this very copy.
  const model = row?.categories.length
    ? {
        ...row,
        stamp: randomUUID(),
        features: new Int32Array(toShared(row.features)),
        weights: new Float32Array(toShared(row.weights)),
      }
    : null;
  Object.assign(copy, { stamp: row?.stamp ?? '', model });
  return model;
}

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
