import { randomUUID } from 'node:crypto';
import { requirePermission } from '../../accounts/index.js';
import { markSteps, requireArticle } from '../../articles/index.js';
import {
  countRows,
  isId,
  notFound,
  pageSize,
  readCursor,
  Refusal,
  toPage,
  type Context,
  type Page,
  type PageRequest,
  type Queryable,
} from '../../platform/index.js';
import { annotateTexts, packGazetteer } from '../../text/analysis/index.js';
import { builtInEntry, nameKey } from '../../text/entities/index.js';
import { examineTexts } from '../analysis/examine-texts.js';
import { runPipeline } from '../run-pipeline.js';
import { announceGazetteerChange } from './affected-articles.js';
import { lockGazetteer } from './current-gazetteer.js';
import { readEntityTypes } from './entity-types.js';
import { checkEntry, mergeEntries, saveEntries, type OwnEntry } from './save-entries.js';

export type StoredEntry = OwnEntry & { id: string };

interface Tag {
  articleId: string;
  phrase: string;
  type?: string | null;
  entityId?: string | null;
}

const ENTRIES = 'select id, key, name, aliases, types from entities where aliases is not null';

export async function listGazetteer(
  ctx: Context,
  request: PageRequest & { name?: string | null },
): Promise<Page<StoredEntry>> {
  requirePermission(ctx.actor, 'manage the gazetteer');
  const size = pageSize(request);
  const [afterId] = request.after ? readCursor(request.after, isId) : [];
  const matching = `${ENTRIES} and ($1::text is null or name_keys @> array[$1])`;
  const key = request.name ? nameKey(request.name) : null;
  const rows = await ctx.db.query<StoredEntry>(
    `${matching} and ($2::bigint is null or id < $2) order by id desc limit ${size + 1}`,
    [key, afterId ?? null],
  );
  const count = (): Promise<number> => countRows(ctx.db, `from (${matching}) m`, [key]);
  return toPage(rows, size, ({ id }) => [id], count);
}

/** Extends the entry of that name and kind, the newsroom's or a built-in one, or starts one. */
export async function addGazetteerEntry(ctx: Context, input: unknown): Promise<StoredEntry> {
  requirePermission(ctx.actor, 'manage the gazetteer');
  return ctx.transaction(async (tx) => {
    await lockGazetteer(tx);
    const types = await readEntityTypes(tx);
    const [entry] = (await mergeEntries(tx, [checkEntry(input, types)], types)) as [OwnEntry | Refusal];
    if (entry instanceof Refusal) throw entry;
    await saveEntries(tx, [entry]);
    const [saved] = await tx.query<StoredEntry>(`${ENTRIES} and key = $1`, [entry.key]);
    return saved as StoredEntry;
  });
}

export async function updateGazetteerEntry(ctx: Context, id: string, input: unknown): Promise<StoredEntry> {
  requirePermission(ctx.actor, 'manage the gazetteer');
  return ctx.transaction(async (tx) => {
    await lockGazetteer(tx);
    const entry = { ...(await requireEntry(tx, id)), ...checkEntry(input, await readEntityTypes(tx)) };
    await saveEntries(tx, [entry]);
    return entry;
  });
}

/** The entity stays, as articles point to it until they are annotated again. A built-in one is as it was. */
export async function deleteGazetteerEntry(ctx: Context, id: string): Promise<boolean> {
  requirePermission(ctx.actor, 'manage the gazetteer');
  return ctx.transaction(async (tx) => {
    await lockGazetteer(tx);
    const entry = await requireEntry(tx, id);
    const builtIn = builtInEntry(entry.key);
    await tx.query(
      'update entities set aliases = null, name_keys = null, name = $2, types = $3 where id = $1',
      [id, builtIn?.names[0] ?? entry.name, builtIn?.types ?? entry.types],
    );
    await announceGazetteerChange(tx, [id]);
    return true;
  });
}

export async function tagPhrase(
  ctx: Context,
  { articleId, phrase, type, entityId }: Tag,
): Promise<StoredEntry> {
  requirePermission(ctx.actor, 'manage the gazetteer');
  await requireArticle(ctx, articleId, []);
  const tagged = checkEntry({ name: phrase, types: type ? [type] : [] }, await readEntityTypes(ctx.db));
  await requirePhrase(ctx, articleId, tagged.name);
  let input = tagged;
  if (entityId != null) {
    const [entity] = await ctx.db.query<Pick<OwnEntry, 'name' | 'types'>>(
      'select name, types from entities where id = $1',
      [isId(entityId) ? entityId : 0],
    );
    if (!entity) throw notFound('entity', entityId);
    input = { name: entity.name, aliases: [tagged.name], types: [...entity.types, ...tagged.types] };
  }
  const entry = await addGazetteerEntry(ctx, input);
  // Out of turn, since an editor is looking at it.
  await markSteps(ctx.db, [articleId], ['annotate']);
  await runPipeline(ctx, [articleId]);
  return entry;
}

async function requirePhrase(ctx: Context, articleId: string, phrase: string): Promise<void> {
  const key = randomUUID();
  const trial = packGazetteer(key, [{ key, names: [phrase], types: [] }]);
  const [article] = await examineTexts(ctx.db, [articleId], annotateTexts, trial);
  if (article?.found.flat().some((mention) => mention.key === key)) return;
  throw new Refusal(
    'BAD_USER_INPUT',
    `The article does not have "${phrase}" as whole words of one sentence.`,
  );
}

async function requireEntry(db: Queryable, id: string): Promise<StoredEntry> {
  const [entry] = await db.query<StoredEntry>(`${ENTRIES} and id = $1`, [isId(id) ? id : 0]);
  if (!entry) throw notFound('gazetteer entry', id);
  return entry;
}
