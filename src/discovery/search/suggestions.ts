import { checkLimit, mapPaced, Refusal, type Context } from '../../platform/index.js';
import { tokenize, type Token } from '../../text/language/index.js';
import { MAX_LENGTH } from '../../text/search/parse-query.js';
import { allowedSlips, slipsBetween, withOtherBeginnings } from '../../text/search/spelling.js';
import type { WrittenForm } from '../../text/search/written-forms.js';
import { countDocuments } from '../../pipeline/index.js';
import { findWitnesses, readForms } from './readable-words.js';
import { wordsBeginning, type ListedWord } from './word-list.js';

const MAX_COMPLETIONS = 20;
const MAX_WORDS_TO_COMPLETE = 5000;
const MAX_CANDIDATES = 60;
const MAX_CORRECTIONS = 5;
const MAX_WITNESSES = 20;

/** The text with its last word finished in different ways, the commonest first. */
export async function completeSearch(
  ctx: Context,
  { text, limit }: { text: string; limit?: number | null },
): Promise<string[]> {
  const count = checkLimit('limit', limit, MAX_COMPLETIONS);
  if (text.length > MAX_LENGTH) {
    throw new Refusal('BAD_USER_INPUT', `A search may be up to ${MAX_LENGTH} characters long.`);
  }
  const last = tokenize(text).at(-1);
  if (last?.end !== text.length) return [];
  let shortest: ListedWord[] = [];
  for await (const words of wordsBeginning(ctx.db, last.norm)) {
    shortest = shortest
      .concat(words)
      .sort((a, b) => a.word.length - b.word.length)
      .slice(0, MAX_WORDS_TO_COMPLETE);
  }
  const forms = await readableForms(
    ctx,
    shortest.map(({ term }) => term),
    2 * count,
  );
  return forms
    .flatMap((ofTerm) => ofTerm.find(({ norm }) => norm.startsWith(last.norm))?.text ?? [])
    .slice(0, count)
    .map((word) => text.slice(0, last.start) + word);
}

/** The query with its unknown words respelt, or null when there is nothing to correct. */
export async function correctSpelling(ctx: Context, query: string): Promise<string | null> {
  const words = tokenize(query).filter(
    ({ norm, isStop, end }) => !isStop && /^\D{3,30}$/.test(norm) && query[end] !== '*',
  );
  const witnesses = await findWitnesses(ctx, [...new Set(words.map(({ stem }) => stem))], 1);
  const unknown = words.filter(({ stem }) => witnesses.get(stem)?.length === 0).slice(0, MAX_CORRECTIONS);
  let corrected = query;
  for (const word of unknown.reverse()) {
    const spelling = await nearestWord(ctx, word);
    if (spelling) corrected = corrected.slice(0, word.start) + spelling + corrected.slice(word.end);
  }
  return corrected === query ? null : corrected;
}

async function nearestWord(ctx: Context, { norm }: Token): Promise<string | undefined> {
  const letters = new Set(norm);
  // A slip brings at most one letter that was not typed.
  const mayBeNear = ({ word }: ListedWord): boolean =>
    Math.abs(word.length - norm.length) <= allowedSlips(norm) &&
    Array.from(word).filter((letter) => !letters.has(letter)).length <= allowedSlips(norm);
  const rows = await ctx.db.query<ListedWord>('select word, term from search_words where word = any($1)', [
    withOtherBeginnings(norm),
  ]);
  for await (const words of wordsBeginning(ctx.db, [...letters][0] ?? '')) {
    rows.push(...words.filter(mayBeNear));
  }
  const near = await mapPaced(rows, (row) => ({ ...row, slips: slipsBetween(norm, row.word) }));
  for (let slips = 1; slips <= allowedSlips(norm); slips++) {
    const terms = near.filter((row) => row.slips === slips).map(({ term }) => term);
    const [forms] = await readableForms(ctx, terms, 1);
    const [nearest] = forms?.sort((a, b) => slipsBetween(norm, a.norm) - slipsBetween(norm, b.norm)) ?? [];
    if (nearest) return nearest.text;
  }
  return undefined;
}

/** The forms of the `count` terms that are commonest in what the caller may read. */
async function readableForms(ctx: Context, terms: string[], count: number): Promise<WrittenForm[][]> {
  if (terms.length === 0) return [];
  const distinct = [...new Set(terms)];
  const { documentFrequencies } = await countDocuments(ctx, distinct);
  const frequencyOf = (term: string): number => documentFrequencies.get(term) ?? 0;
  const candidates = distinct.sort((a, b) => frequencyOf(b) - frequencyOf(a)).slice(0, MAX_CANDIDATES);
  const witnesses = [...(await findWitnesses(ctx, candidates, MAX_WITNESSES))]
    .filter(([, ids]) => ids.length > 0)
    .sort((a, b) => b[1].length - a[1].length);
  return readForms(ctx, witnesses.slice(0, count));
}
