// A change of the gazetteer starts a pass over the store, newest first. Its position is in the database, so a restart
// loses nothing, any process can carry it on, and a newer pass replaces it.
import { requirePermission } from '../../../accounts/index.js';
import {
  countRows,
  defineEvent,
  mapInThreads,
  type Context,
  type Transaction,
} from '../../../platform/index.js';
import {
  annotateTexts,
  MAX_ANALYSED_CHARACTERS,
  type ArticleText,
  type PackedGazetteer,
} from '../../../text/analysis/index.js';
import { findAffectedArticles } from './affected-articles.js';
import { holdGazetteer, readGazetteer } from './current-gazetteer.js';
import { storeMentions, type Annotated } from './store-mentions.js';

export const reannotationDue = defineEvent<object>('re-annotation due');

/** Needs `lockGazetteer`. */
export async function announceGazetteerChange(tx: Transaction, entryIds: string[]): Promise<void> {
  await tx.query(
    `update gazetteer_state
     set stamp = gen_random_uuid(), stale_below_id = (select coalesce(max(article_id) + 1, 0) from article_entities),
       changed_ids = array(
         select unnest($1::bigint[]) union select unnest(changed_ids) where stale_below_id > 0
       )`,
    [entryIds],
  );
  await tx.emit(reannotationDue, {}, { key: 'next' });
}

/** Does one page and queues the next. False when no pass is under way. */
export async function reannotatePage(ctx: Context): Promise<boolean> {
  const [pass] = await ctx.db.query<{ stamp: string; belowId: string; changedIds: string[] }>(
    `select stamp, stale_below_id as "belowId", changed_ids::text[] as "changedIds"
     from gazetteer_state where stale_below_id > 0`,
  );
  if (!pass) return false;
  const { ids, nextId } = await findAffectedArticles(ctx.db, pass.changedIds, pass.belowId);
  const annotated = await annotateArticles(ctx, ids, await readGazetteer(ctx));
  await ctx.transaction(async (tx) => {
    const moved = await tx.query(
      'update gazetteer_state set stale_below_id = $3 where stamp = $1 and stale_below_id = $2 returning stamp',
      [pass.stamp, pass.belowId, nextId ?? 0],
    );
    // Whoever has moved or replaced the pass has queued its next page too.
    if (moved.length === 0) return;
    await storeMentions(tx, annotated);
    if (nextId) await tx.emit(reannotationDue, {}, { key: 'next' });
  });
  return true;
}

/** Out of turn, for the article that an editor is looking at. */
export async function reannotateNow(ctx: Context, articleId: string): Promise<void> {
  for (let isStored = false; !isStored;) {
    const gazetteer = await readGazetteer(ctx);
    const annotated = await annotateArticles(ctx, [articleId], gazetteer);
    isStored = await ctx.transaction(async (tx) => {
      const isCurrent = await holdGazetteer(tx, gazetteer);
      if (isCurrent) await storeMentions(tx, annotated);
      return isCurrent;
    });
  }
}

export async function annotateArticles(
  ctx: Context,
  ids: string[],
  gazetteer: PackedGazetteer,
): Promise<Annotated[]> {
  const articles = await ctx.db.query<ArticleText & { id: string; contentVersion: number }>(
    `select id, content_version as "contentVersion", language, left(title, $2) as title, left(text, $2) as text
     from articles where id = any($1)`,
    [ids, MAX_ANALYSED_CHARACTERS],
  );
  const answers = await mapInThreads(annotateTexts, articles, gazetteer);
  return articles.map(({ id, contentVersion }, index) => ({
    id,
    contentVersion,
    mentions: answers[index] ?? [],
  }));
}

export async function countAwaitingAnnotation(ctx: Context): Promise<number> {
  requirePermission(ctx.actor, 'manage the gazetteer');
  return countRows(
    ctx.db,
    'from article_entities where article_id < (select stale_below_id from gazetteer_state)',
  );
}
