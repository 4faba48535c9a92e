import { z } from 'zod';
import { shortText, type Queryable } from '../../platform/index.js';
import type { Publication } from '../../sources/index.js';
import {
  findPhrases,
  indexPhrases,
  splitSentences,
  tokenize,
  type PhraseIndex,
} from '../../text/language/index.js';
import type { GatheringServices } from '../services.js';

const rule = z.object({
  field: z
    .enum(['TITLE_OR_TEXT', 'TITLE', 'TEXT', 'BYLINE', 'TAG', 'URL'])
    .nullish()
    .transform((field) => field ?? 'TITLE_OR_TEXT'),
  phrase: shortText().regex(/[^*\s]/, 'must hold more than *'),
});
const ruleList = z
  .array(rule)
  .max(200)
  .nullish()
  .transform((rules) => rules ?? []);
const conceptIds = z
  .array(z.string())
  .max(200)
  .nullish()
  .transform((ids) => ids ?? []);
export const rulesSchema = z.object({ include: ruleList, exclude: ruleList, conceptIds });

export type Rules = z.output<typeof rulesSchema>;
type Rule = z.output<typeof rule>;
export type Judged = Pick<Publication, 'title' | 'text' | 'byline' | 'tags' | 'url'>;

export const NO_RULES: Rules = { include: [], exclude: [], conceptIds: [] };

const FIELDS: Record<Rule['field'], { name: string; read(item: Judged): string }> = {
  TITLE_OR_TEXT: { name: 'title or text', read: (item) => `${item.title}|${item.text}` },
  TITLE: { name: 'title', read: (item) => item.title },
  TEXT: { name: 'text', read: (item) => item.text },
  BYLINE: { name: 'byline', read: (item) => item.byline ?? '' },
  TAG: { name: 'tags', read: (item) => item.tags.join('|') },
  URL: { name: 'address', read: (item) => item.url ?? '' },
};

// Marks belong to their word, or a Hindi phrase would match the start of a longer one.
const WORD_CHARACTER = '[\\p{L}\\p{M}\\p{N}]';
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/[’ʼ]/g, "'");
}

function patternOf({ field, phrase }: Rule): RegExp {
  const words = fold(phrase).replace(/^\*|\*$/g, '');
  const literal = words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+');
  if (field === 'URL' || UNSPACED_SCRIPT.test(words)) return new RegExp(literal, 'u');
  const before = phrase.startsWith('*') ? '' : `(?<!${WORD_CHARACTER})`;
  const after = phrase.endsWith('*') ? '' : `(?!${WORD_CHARACTER})`;
  return new RegExp(before + literal + after, 'u');
}

export interface ReadyRules extends Rules {
  conceptPhrases?: PhraseIndex<true>;
}

/** Looks up what the rules' concepts stand for today. */
export async function prepareRules(
  services: GatheringServices,
  db: Queryable,
  rules: Rules,
): Promise<ReadyRules> {
  if (rules.conceptIds.length === 0) return rules;
  const phrases = await services.phrasesOfConcepts(db, rules.conceptIds);
  return { ...rules, conceptPhrases: indexPhrases(phrases.map((phrase) => [phrase, true] as const)) };
}

function mentionsAny(phrases: PhraseIndex<true>, { title, tags, text }: Judged): boolean {
  return [title, ...tags, text].some((part) =>
    splitSentences(part, tokenize(part)).some(({ tokens }) => findPhrases(phrases, tokens).length > 0),
  );
}

/** Returns the function that says why the rules keep an item out, or null when they let it in. */
export function compileRules(rules: ReadyRules): (item: Judged) => string | null {
  const compile = (given: Rule): Rule & { pattern: RegExp } => ({ ...given, pattern: patternOf(given) });
  const include = rules.include.map(compile);
  const exclude = rules.exclude.map(compile);
  return (item) => {
    const folded: Partial<Record<Rule['field'], string>> = {};
    const matches = ({ field, pattern }: Rule & { pattern: RegExp }): boolean =>
      pattern.test((folded[field] ??= fold(FIELDS[field].read(item))));
    const excluding = exclude.find(matches);
    if (excluding) {
      return `An exclude rule found "${excluding.phrase}" in its ${FIELDS[excluding.field].name}.`;
    }
    if (include.length > 0 && !include.some(matches)) return 'It matches no include rule.';
    const isRelevant = !rules.conceptPhrases || mentionsAny(rules.conceptPhrases, item);
    return isRelevant ? null : 'It mentions none of the chosen concepts.';
  };
}
