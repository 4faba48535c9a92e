// The admins' stop words and term dictionary.
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import {
  checkInput,
  defineEntity,
  holding,
  idColumn,
  pageOfRows,
  Refusal,
  requireRow,
  shortText,
  takeLock,
  type Context,
  type Page,
  type PageRequest,
  type Queryable,
  type RowOf,
} from '../../platform/index.js';
import { normalize, phraseKey, tokenize } from '../../text/language/index.js';
import { tellingPhrase } from '../categories/manage-categories.js';
import { changeConcepts } from '../categories/change-concepts.js';

export const DictionaryTermEntity = defineEntity({
  name: 'DictionaryTerm',
  tableName: 'dictionary_terms',
  columns: {
    id: idColumn,
    name: { type: 'text' },
    variants: holding<string[]>({ type: 'text', array: true }),
    /** The `phraseKey` of its name and of each variant. */
    spellingKeys: holding<string[]>({ type: 'text', array: true }),
  },
  indices: [{ name: 'dictionary_terms_by_spelling', synchronize: false, columns: ['spellingKeys'] }],
});

export type DictionaryTerm = RowOf<typeof DictionaryTermEntity>;

export const MAX_VARIANTS = 100;
export const MAX_TERMS = 50_000;
const MAX_STOP_WORDS = 20_000;

export const languageCode = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z]{2,3}$/, 'must be an ISO 639 code such as "uk"');
const stopWord = shortText(100).refine((word) => tokenize(word).length === 1, 'must be one word');
const stopList = z.object({
  language: languageCode,
  words: z.array(stopWord.transform(normalize)).max(5000),
});
const termInput = z.object({
  name: tellingPhrase,
  variants: z.array(tellingPhrase).max(MAX_VARIANTS).nullish(),
});

export async function listStopWords(ctx: Context, language: string): Promise<string[]> {
  requirePermission(ctx.actor, 'read vocabulary');
  const rows = await ctx.db.query<{ word: string }>(
    'select word from stop_words where language = $1 order by word',
    [checkInput(languageCode, language)],
  );
  return rows.map(({ word }) => word);
}

export async function addStopWords(ctx: Context, input: unknown): Promise<string[]> {
  requirePermission(ctx.actor, 'manage vocabulary');
  const { language, words } = checkInput(stopList, input);
  await ctx.transaction(async (tx) => {
    await tx.query('insert into stop_words select $1, unnest($2::text[]) on conflict do nothing', [
      language,
      words,
    ]);
    await requireAtMost(tx, 'stop_words', MAX_STOP_WORDS);
  });
  return listStopWords(ctx, language);
}

export async function removeStopWords(ctx: Context, input: unknown): Promise<string[]> {
  requirePermission(ctx.actor, 'manage vocabulary');
  const { language, words } = checkInput(stopList, input);
  await ctx.db.query('delete from stop_words where language = $1 and word = any($2)', [language, words]);
  return listStopWords(ctx, language);
}

export function listDictionaryTerms(ctx: Context, request: PageRequest): Promise<Page<DictionaryTerm>> {
  requirePermission(ctx.actor, 'read vocabulary');
  return pageOfRows(ctx.db, DictionaryTermEntity, {}, request);
}

/** Adds a term, or replaces the one with that id. */
export async function saveDictionaryTerm(
  ctx: Context,
  id: string | null,
  input: unknown,
): Promise<DictionaryTerm> {
  requirePermission(ctx.actor, 'manage vocabulary');
  const { name, variants } = checkInput(termInput, input);
  const term = { name, variants: [...new Set(variants)] };
  const spellingKeys = [...new Set([name, ...term.variants].map(phraseKey))];
  return changeConcepts(ctx, async (tx) => {
    await takeLock(tx, 'dictionary');
    const existing = id === null ? {} : await requireRow(tx, DictionaryTermEntity, id);
    const [rival] = await tx.query<{ name: string }>(
      'select name from dictionary_terms where spelling_keys && $1 and id is distinct from $2',
      [spellingKeys, id],
    );
    if (rival) throw new Refusal('CONFLICT', `One of these spellings belongs to the term "${rival.name}".`);
    const saved = await tx.manager.save(DictionaryTermEntity, { ...existing, ...term, spellingKeys });
    await requireAtMost(tx, 'dictionary_terms', MAX_TERMS);
    return saved;
  });
}

export async function deleteDictionaryTerm(ctx: Context, id: string): Promise<boolean> {
  requirePermission(ctx.actor, 'manage vocabulary');
  await requireRow(ctx.db, DictionaryTermEntity, id);
  await changeConcepts(ctx, (tx) => tx.manager.delete(DictionaryTermEntity, id));
  return true;
}

async function requireAtMost(
  tx: Queryable,
  table: 'stop_words' | 'dictionary_terms',
  limit: number,
): Promise<void> {
  const beyond = await tx.query(`select from ${table} offset ${limit} limit 1`);
  if (beyond.length > 0) {
    throw new Refusal('CONFLICT', `There can be at most ${limit} ${table.replace('_', ' ')}.`);
  }
}
