import {
  defineEvent,
  runInThread,
  withLease,
  type Context,
  type Queryable,
  type Transaction,
} from '../../platform/index.js';
import { READ_CHARACTERS, trainCategoryModel, type LabelledText } from '../../text/analysis/index.js';
import { awaitPass } from '../catching-up/catch-up.js';
import { startPass } from '../catching-up/passes.js';
import { lockCategories, stampOf } from './categoriser.js';
import { MODEL_STAMP, writeModel } from './stored-model.js';

export const categoryLabelsChanged = defineEvent<object>('category labels changed');

const MAX_EXAMPLES = 8000;
/** So that a few labels do not make an import wait for a large store. */
const OLDER_ARTICLES_AWAITED = 10_000;
/** While moderators label, each label brings a new model. Older articles wait until they have stopped. */
const ARTICLES_BEFORE_PAUSE = 2000;

/** Only people's choices, never a guess. Past the limit, each category keeps as many of its newest as the others. */
const EXAMPLES = `(
    select article_id, category_ids from category_corrections
    order by row_number() over (partition by category_ids[1] order by article_id desc), article_id desc
    limit ${MAX_EXAMPLES}
  ) e join articles a on a.id = e.article_id`;

interface Example extends LabelledText {
  id: string;
}

export async function announceLabels(tx: Transaction, runAt?: Date): Promise<void> {
  await tx.emit(categoryLabelsChanged, {}, { key: 'learn', runAt });
}

/** Trains the model, unless it knows the current labels already. */
export function learnCategories(ctx: Context): Promise<void> {
  // Whoever goes second finds the model trained.
  return withLease(ctx, 'learn categories', () => train(ctx));
}

async function train(ctx: Context): Promise<void> {
  for (;;) {
    const before = await readModelStamp(ctx.db);
    if (before === (await readLabelsStamp(ctx.db))) return;
    const examples = await ctx.db.query<Example & { version: number }>(
      `select a.id, a.content_version as version, e.category_ids as "categoryIds",
         left(a.title, $1) as title, left(a.text, $1) as text
       from ${EXAMPLES} order by a.id`,
      [READ_CHARACTERS],
    );
    const model = await runInThread(trainCategoryModel, examples);
    const isStored = await ctx.transaction(async (tx) => {
      await lockCategories(tx);
      // A category has been deleted meanwhile.
      if (before !== (await readModelStamp(tx))) return false;
      const [old] = await tx.query<{ labels: number }>('select labels from category_model');
      await writeModel(tx, labelsStampOf(examples), model);
      if (model || old?.labels) {
        await startPass(tx, { step: 'categorise', pausesAfter: ARTICLES_BEFORE_PAUSE });
      }
      return true;
    });
    if (isStored) return;
  }
}

/** Returns when the articles that have just come, and the newest of the others, are classified with the current labels. */
export async function settleCategories(ctx: Context, newArticles: number): Promise<void> {
  await learnCategories(ctx);
  await awaitPass(ctx, 'categorise', { atLeast: newArticles + OLDER_ARTICLES_AWAITED });
}

/** Keeps a deleted category from being guessed, also by a model that is being trained. Needs `lockCategories`. */
export async function unlearnCategory(tx: Transaction, id: string): Promise<void> {
  await tx.query(
    `insert into category_model as m (stamp) values ($1) on conflict (is_the_one) do update
     set stamp = $1, categories = case when m.categories @> $2 then '[]' else m.categories end`,
    [`without ${id}`, JSON.stringify([{ id }])],
  );
  await announceLabels(tx);
}

async function readModelStamp(db: Queryable): Promise<string | undefined> {
  const [row] = await db.prepared<{ stamp: string }>(`select ${MODEL_STAMP} as stamp`);
  return row?.stamp;
}

async function readLabelsStamp(db: Queryable): Promise<string> {
  return labelsStampOf(
    await db.query(
      `select a.id, a.content_version as version, e.category_ids as "categoryIds" from ${EXAMPLES} order by a.id`,
    ),
  );
}

function labelsStampOf(examples: { id: string; version: number; categoryIds: string[] }[]): string {
  if (examples.length === 0) return '';
  return stampOf(examples.map(({ id, version, categoryIds }) => [id, version, categoryIds]));
}
