import type { Context, Queryable } from '../../platform/index.js';
import {
  categoriseTexts,
  givenCategoryIds,
  SURE_CONFIDENCE,
  type CategoryGuess,
} from '../../text/analysis/index.js';
import { examineTexts, type Finding } from '../analysis/examine-texts.js';
import { lockCategories, readCategoriser, setCategoriesSql } from './categoriser.js';

/** The categories alone, for when only the rules or the model have changed. */
export async function categoriseArticles(ctx: Context, ids: string[]): Promise<void> {
  const findings = await examineTexts(ctx.db, ids, categoriseTexts, await readCategoriser(ctx));
  const rows = findings.map(({ found, ...version }) => ({ ...version, guessed: givenCategoryIds(found) }));
  await ctx.transaction(async (tx) => {
    await lockCategories(tx);
    await tx.query(
      `update articles a set ${setCategoriesSql('g.guessed')}
       from jsonb_to_recordset($1) as g (id bigint, "contentVersion" int, guessed bigint[])
       where a.id = g.id and a.id = any($2) and a.content_version = g."contentVersion"
         and a.category_ids <> with_source_categories(g.guessed, a.source_ids)`,
      [JSON.stringify(rows), ids],
    );
    await recordGuesses(tx, findings);
  });
}

/** Keeps the reasons for the guesses, which also puts the doubtful ones in the review queue. */
export async function recordGuesses(tx: Queryable, articles: Finding<CategoryGuess[]>[]): Promise<void> {
  const rows = articles.map(({ id, contentVersion, found }) => ({
    id,
    version: contentVersion,
    guesses: found,
    doubtful: (found[0]?.confidence ?? 1) < SURE_CONFIDENCE,
  }));
  await tx.query(
    `with fresh as (
       select g.* from jsonb_to_recordset($1) as g (id bigint, version int, guesses jsonb, doubtful boolean)
       where g.version = (select content_version from articles where id = g.id for key share)
         and (select true from category_corrections where article_id = g.id) is null
     ), emptied as (
       delete from category_guesses where article_id = any(array(select id from fresh where guesses = '[]'))
     )
     insert into category_guesses (article_id, guesses, is_doubtful)
     select id, guesses, doubtful from fresh where guesses <> '[]'
     on conflict (article_id) do update set guesses = excluded.guesses, is_doubtful = excluded.is_doubtful`,
    [JSON.stringify(rows)],
  );
}
