import type { Passage } from '../analysis/passage.js';
import type { Token } from '../language/index.js';
import { dateAt } from './dates.js';
import { englishNameAt } from './english.js';
import { baseForm, type Gazetteer } from './gazetteer.js';
import { hindiNameAt } from './hindi.js';
import { SentenceView } from './sentence-view.js';
import type { BuiltInType, GazetteerEntry, Mention, Span } from './mention.js';
import { resolveNames, type FoundName } from './resolve-names.js';
import { ukrainianNameAt } from './ukrainian.js';

/** Anything longer is no name, and would not fit an index. */
const LONGEST_NAME = 300;
/** Every noun has a capital in these, so only names from a list can be told. */
const LANGUAGES_OF_CAPITALS = ['de', 'lb'];

/** The names and dates in each of an article's passages, in order. `own` is the newsroom's gazetteer, which wins. */
export function findEntities(
  passages: Passage[],
  own: Gazetteer,
  language: string | null = null,
): Mention[][] {
  const trustsCapitals = !LANGUAGES_OF_CAPITALS.includes(language ?? '');
  const names = passages.map(({ text, sentences }) =>
    sentences
      .flatMap(({ tokens }) => readSentence(new SentenceView(text, tokens), own))
      .filter(({ entries }) => trustsCapitals || entries.length > 0),
  );
  return resolveNames(names).map((mentions) =>
    mentions.filter(({ key, text }) => key.length <= LONGEST_NAME && text.length <= LONGEST_NAME),
  );
}

function readSentence(view: SentenceView, own: Gazetteer): FoundName[] {
  const found: FoundName[] = [];
  let start = 0;
  for (let index = 0; index < view.tokens.length; index++) {
    const match = own.match(view.text, view.tokens, index);
    if (!match) continue;
    // The rules see the rest in pieces, so that no name of theirs overlaps one of the newsroom's.
    const before = new SentenceView(view.text, view.tokens.slice(start, index));
    for (const name of applyRules(before, start === 0)) found.push(name);
    found.push(toFoundName(view, { from: index, to: match.to, type: 'NAME' }, match.entries));
    start = match.to;
    index = match.to - 1;
  }
  return found.concat(
    applyRules(start === 0 ? view : new SentenceView(view.text, view.tokens.slice(start)), start === 0),
  );
}

function applyRules(view: SentenceView, opensSentence: boolean): FoundName[] {
  const found: FoundName[] = [];
  const isHeadline = isInTitleCase(view);
  for (let index = 0; index < view.tokens.length; index++) {
    if (view.tokens[index]?.script === 'latin' && !view.isCapitalised(index)) continue;
    const date = dateAt(view, index);
    const span: Span | null = date ? { ...date, type: 'DATE' } : nameAt(view, index, isHeadline);
    if (!span) continue;
    const entry = date?.iso ? { key: `date:${date.iso}`, names: [date.iso], types: ['DATE'] } : span.entry;
    const isDoubtful = span.type === 'NAME' && (isHeadline || (opensSentence && span.to === 1));
    found.push({ ...toFoundName(view, span, entry ? [entry] : []), isDoubtful });
    index = span.to - 1;
  }
  return found;
}

function nameAt(view: SentenceView, index: number, isHeadline: boolean): Span | null {
  const { script, isStop } = view.tokens[index] as Token;
  if (isHeadline) {
    const isCandidate = view.isCapitalised(index) && !isStop;
    return view.known(index) ?? (isCandidate ? { from: index, to: index + 1, type: 'NAME' } : null);
  }
  if (script === 'latin') return englishNameAt(view, index);
  if (script === 'cyrillic') return ukrainianNameAt(view, index);
  return script === 'devanagari' ? hindiNameAt(view, index) : null;
}

/** Where Every Word Has A Capital, capitals say nothing. */
function isInTitleCase(view: SentenceView): boolean {
  const { tokens } = view;
  if (tokens.length < 4 || /^[.,;]/.test(view.gap(tokens.length))) return false;
  return tokens.every(
    (token, index) => token.isStop || token.script === 'digits' || view.isCapitalised(index),
  );
}

function toFoundName(view: SentenceView, { from, to, type }: Span, entries: GazetteerEntry[]): FoundName {
  const tokens = view.tokens.slice(from, to);
  const start = (tokens[0] as Token).start;
  const end = endOfName(view.text, start, (tokens.at(-1) as Token).end, type);
  return { start, end, text: view.text.slice(start, end), forms: tokens.map(baseForm), type, entries };
}

/** A possessive is no part of a name, but the quotation mark that closes it is. */
function endOfName(text: string, start: number, end: number, type: BuiltInType): number {
  const written = text.slice(start, end);
  if (/['’]s$/.test(written)) return end - 2;
  return type === 'ORGANIZATION' && /[«„“"]/.test(written) && /[»”“"]/.test(text.charAt(end)) ? end + 1 : end;
}
