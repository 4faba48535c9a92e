import { setImmediate as letOthersRun } from 'node:timers/promises';
import { defineEvent, type Context, type Queryable, type Transaction } from '../../platform/index.js';
import {
  indexRules,
  matchCategories,
  MAX_ANALYSED_CHARACTERS,
  readPassage,
  type Rules,
} from '../../text/analysis/index.js';
import { holdRules, readRules, setCategoriesSql } from './rules.js';
import type { ArticleVersion } from './store-results.js';

interface Progress {
  rulesStamp: string;
  /** Articles below this id are still to be done, newest first. Null: all of them. */
  belowId: string | null;
}

interface Guess extends ArticleVersion {
  guessed: string[];
}

export const categoryRulesChanged = defineEvent<Progress>('category rules changed');

const PAGE_SIZE = 200;

export async function announceRules(tx: Transaction): Promise<void> {
  const { stamp } = await readRules(tx);
  await tx.emit(categoryRulesChanged, { rulesStamp: stamp, belowId: null }, { key: 'start' });
}

/** Does one page and queues the next, so that a restart loses nothing. Ends when newer rules have their own pass. */
export async function recategoriseArticles(ctx: Context, { rulesStamp, belowId }: Progress): Promise<void> {
  const rules = await readRules(ctx.db);
  if (rules.stamp !== rulesStamp) return;
  const page = await ctx.db.query<{ id: string }>(
    `select id from articles where $1::bigint is null or id < $1 order by id desc limit ${PAGE_SIZE}`,
    [belowId],
  );
  const guesses = await guessCategories(
    ctx.db,
    rules,
    page.map(({ id }) => id),
  );
  await ctx.transaction(async (tx) => {
    if (!(await holdRules(tx, rules))) return;
    await storeGuesses(tx, guesses);
    const last = page[PAGE_SIZE - 1];
    if (last) await tx.emit(categoryRulesChanged, { rulesStamp, belowId: last.id });
  });
}

export async function guessCategories(db: Queryable, rules: Rules, ids: string[]): Promise<Guess[]> {
  const articles = await db.query<ArticleVersion & { title: string; text: string }>(
    `select id, content_version as "contentVersion", left(title, $2) as title, left(text, $2) as text
     from articles where id = any($1)`,
    [ids, MAX_ANALYSED_CHARACTERS],
  );
  const index = indexRules(rules);
  const guesses: Guess[] = [];
  for (const { id, contentVersion, title, text } of articles) {
    guesses.push({
      id,
      contentVersion,
      guessed: matchCategories(index, readPassage(title), readPassage(text)),
    });
    await letOthersRun();
  }
  return guesses;
}

/** Skips a text that has changed since: its own analysis follows. */
export async function storeGuesses(tx: Queryable, guesses: Guess[]): Promise<void> {
  await tx.query(
    `update articles a set ${setCategoriesSql('g.guessed')}
     from jsonb_to_recordset($1) as g (id bigint, "contentVersion" int, guessed bigint[])
     where a.id = g.id and a.id = any($2) and a.content_version = g."contentVersion" and a.category_ids <> g.guessed`,
    [JSON.stringify(guesses), guesses.map(({ id }) => id)],
  );
}
