// Which stored articles a change of the gazetteer may touch.
import { requirePermission } from '../../accounts/index.js';
import {
  countRows,
  type Context,
  type Parameters,
  type Queryable,
  type Transaction,
} from '../../platform/index.js';
import { codesOfName } from '../../text/analysis/index.js';
import { toBytes } from '../analysis/word-codes.js';
import { findPass, startPass } from '../catching-up/passes.js';

/** With more words to look for, it is quicker to annotate every article. */
const MAX_PROBES = 60;

/** Needs `lockGazetteer`. A pass that is under way starts over, with its own entries and these. */
export async function announceGazetteerChange(tx: Transaction, changedIds: string[]): Promise<void> {
  await tx.query('update gazetteer_state set stamp = gen_random_uuid()');
  const underWay = (await findPass(tx, 'annotate'))?.scope;
  const earlierIds = underWay?.step === 'annotate' ? underWay.entryIds : [];
  const entryIds = earlierIds && [...new Set([...earlierIds, ...changedIds])];
  await startPass(tx, {
    step: 'annotate',
    entryIds: entryIds && entryIds.length <= MAX_PROBES ? entryIds : null,
  });
}

/**
 * The SQL condition on `articles a` that it mentions one of the entries, has a word of one of their names, or is in
 * the pipeline, perhaps with the old gazetteer. None of these needs the text.
 */
export async function mayMention(
  db: Queryable,
  entryIds: string[] | null,
  parameters: Parameters,
): Promise<string> {
  const names = await db.query<{ name: string }>(
    'select unnest(name || aliases) as name from entities where id = any($1) and aliases is not null',
    [entryIds],
  );
  const codes = new Set(names.flatMap(({ name }) => codesOfName(name)));
  if (!entryIds || codes.size > MAX_PROBES) return 'true';
  // The first byte holds the word's kind, which depends on its place in the sentence.
  const probes = [...codes].map((code) => toBytes(Int32Array.of(code)).subarray(1));
  return `((select entity_ids && ${parameters.add(entryIds)}::bigint[] from article_entities where article_id = a.id)
    or (select true from stale_articles where article_id = a.id)
    or exists (
      select from (select title_words || body_words from article_analyses where article_id = a.id offset 0) as n (words),
        unnest(${parameters.add(probes)}::bytea[]) as probe
      where position(probe in words) > 0))`;
}

export async function countAwaitingAnnotation(ctx: Context): Promise<number> {
  requirePermission(ctx.actor, 'manage the gazetteer');
  return countRows(
    ctx.db,
    `from passes p, article_entities where p.id = 'annotate' and (article_id < p.below_id) is not false`,
  );
}
