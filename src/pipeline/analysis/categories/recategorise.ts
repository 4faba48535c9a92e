// New rules or a new model start a pass over the store, newest first. Its position is in the database, so a restart
// loses nothing, any process can carry it on, and a newer pass replaces it.
import {
  defineEvent,
  mapInThreads,
  readSetting,
  writeSetting,
  type Context,
  type Transaction,
} from '../../../platform/index.js';
import { categoriseTexts, MAX_ANALYSED_CHARACTERS, type Categoriser } from '../../../text/analysis/index.js';
import { holdCategoriser, lockCategories, readCategoriser, readState } from './categoriser.js';
import { applyGuesses, type ArticleGuesses } from './guesses.js';

interface Pass {
  cause: 'rules' | 'model';
  /** Articles below this id are still to be done. Null: all of them. */
  belowId: string | null;
  pagesDone: number;
}

export const recategorisingDue = defineEvent<object>('recategorising due');

const PASS = 'recategorising';
const PAGE_SIZE = 200;
/** While moderators label, each label brings a new model. Older articles wait until they have stopped. */
const PAGES_BEFORE_PAUSE = 10;
const PAUSE_MILLISECONDS = 10 * 60_000;

/** Needs `lockCategories`. */
export async function startRecategorising(tx: Transaction, cause: Pass['cause']): Promise<void> {
  await writeSetting(tx, PASS, { cause, belowId: null, pagesDone: 0 } satisfies Pass);
  await tx.emit(recategorisingDue, {}, { key: 'next' });
}

/** A transaction that changes categories or terms. If the widened rules change with them, stored articles follow. */
export function changeConcepts<Result>(
  ctx: Context,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return ctx.transaction(async (tx) => {
    await lockCategories(tx);
    const before = await readState(tx);
    const result = await change(tx);
    if ((await readState(tx)).rules.stamp !== before.rules.stamp) await startRecategorising(tx, 'rules');
    return result;
  });
}

/** Returns when the pass under way has done this many articles, or all. The queue carries it on from there. */
export async function recategoriseNewest(ctx: Context, articles: number): Promise<void> {
  for (;;) {
    const pass = await readSetting<Pass | null>(ctx.db, PASS);
    if (!pass || pass.pagesDone * PAGE_SIZE >= articles) return;
    ctx.stopping.throwIfAborted();
    await recategorisePage(ctx);
  }
}

/** Does one page and queues the next. */
export async function recategorisePage(ctx: Context): Promise<void> {
  const pass = await readSetting<Pass | null>(ctx.db, PASS);
  if (!pass) return;
  const categoriser = await readCategoriser(ctx);
  const page = await ctx.db.query<{ id: string }>(
    `select id from articles a
     where ($1::bigint is null or id < $1) and (select true from category_corrections where article_id = a.id) is null
     order by id desc limit ${PAGE_SIZE}`,
    [pass.belowId],
  );
  const guessed = await guessCategories(
    ctx,
    categoriser,
    page.map(({ id }) => id),
  );
  await ctx.transaction(async (tx) => {
    const isCurrent = await holdCategoriser(tx, categoriser);
    // Whoever has moved or replaced the pass has queued its next page too.
    if ((await readSetting<Pass | null>(tx, PASS))?.belowId !== pass.belowId) return;
    if (!isCurrent) return tx.emit(recategorisingDue, {}, { key: 'next' });
    await applyGuesses(tx, guessed);
    const last = page[PAGE_SIZE - 1];
    const next = last ? { ...pass, belowId: last.id, pagesDone: pass.pagesDone + 1 } : null;
    await writeSetting(tx, PASS, next);
    if (!next) return;
    const pauses = next.cause === 'model' && next.pagesDone === PAGES_BEFORE_PAUSE;
    const runAt = pauses ? new Date(ctx.now().getTime() + PAUSE_MILLISECONDS) : undefined;
    await tx.emit(recategorisingDue, {}, { key: 'next', runAt });
  });
}

export async function guessCategories(
  ctx: Context,
  categoriser: Categoriser,
  ids: string[],
): Promise<ArticleGuesses[]> {
  const articles = await ctx.db.query<{ id: string; contentVersion: number; title: string; text: string }>(
    `select id, content_version as "contentVersion", left(title, $2) as title, left(text, $2) as text
     from articles where id = any($1)`,
    [ids, MAX_ANALYSED_CHARACTERS],
  );
  const answers = await mapInThreads(categoriseTexts, articles, categoriser);
  return articles.map(({ id, contentVersion }, index) => ({
    id,
    contentVersion,
    categories: answers[index] ?? [],
  }));
}
