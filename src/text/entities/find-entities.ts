import type { Passage } from '../analysis/passage.js';
import type { Token } from '../language/index.js';
import { dateAt } from './dates.js';
import { englishNameAt } from './english.js';
import { baseForm, type Gazetteer } from './gazetteer.js';
import { hindiNameAt } from './hindi.js';
import { Line } from './line.js';
import type { BuiltInType, GazetteerEntry, Mention, Span } from './mention.js';
import { resolveNames, type Sighted } from './resolve-names.js';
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
  const sighted = passages.map(({ text, sentences }) =>
    sentences
      .flatMap(({ tokens }) => readLine(new Line(text, tokens), own))
      .filter(({ entries }) => trustsCapitals || entries.length > 0),
  );
  return resolveNames(sighted).map((mentions) =>
    mentions.filter(({ key, text }) => key.length <= LONGEST_NAME && text.length <= LONGEST_NAME),
  );
}

function readLine(line: Line, own: Gazetteer): Sighted[] {
  const found: Sighted[] = [];
  let start = 0;
  for (let index = 0; index < line.tokens.length; index++) {
    const match = own.match(line.text, line.tokens, index);
    if (!match) continue;
    // The rules see the rest in pieces, so that no name of theirs overlaps one of the newsroom's.
    const before = new Line(line.text, line.tokens.slice(start, index));
    for (const name of applyRules(before, start === 0)) found.push(name);
    found.push(sight(line, { from: index, to: match.to, type: 'NAME' }, match.entries));
    start = match.to;
    index = match.to - 1;
  }
  return found.concat(
    applyRules(start === 0 ? line : new Line(line.text, line.tokens.slice(start)), start === 0),
  );
}

function applyRules(line: Line, opensSentence: boolean): Sighted[] {
  const found: Sighted[] = [];
  const isHeadline = isInTitleCase(line);
  for (let index = 0; index < line.tokens.length; index++) {
    if (line.tokens[index]?.script === 'latin' && !line.isCapitalised(index)) continue;
    const date = dateAt(line, index);
    const span: Span | null = date ? { ...date, type: 'DATE' } : nameAt(line, index, isHeadline);
    if (!span) continue;
    const entry = date?.iso ? { key: `date:${date.iso}`, names: [date.iso], types: ['DATE'] } : span.entry;
    const isDoubtful = span.type === 'NAME' && (isHeadline || (opensSentence && span.to === 1));
    found.push({ ...sight(line, span, entry ? [entry] : []), isDoubtful });
    index = span.to - 1;
  }
  return found;
}

function nameAt(line: Line, index: number, isHeadline: boolean): Span | null {
  const { script, isStop } = line.tokens[index] as Token;
  if (isHeadline) {
    const isCandidate = line.isCapitalised(index) && !isStop;
    return line.known(index) ?? (isCandidate ? { from: index, to: index + 1, type: 'NAME' } : null);
  }
  if (script === 'latin') return englishNameAt(line, index);
  if (script === 'cyrillic') return ukrainianNameAt(line, index);
  return script === 'devanagari' ? hindiNameAt(line, index) : null;
}

/** Where Every Word Has A Capital, capitals say nothing. */
function isInTitleCase(line: Line): boolean {
  const { tokens } = line;
  if (tokens.length < 4 || /^[.,;]/.test(line.gap(tokens.length))) return false;
  return tokens.every(
    (token, index) => token.isStop || token.script === 'digits' || line.isCapitalised(index),
  );
}

function sight(line: Line, { from, to, type }: Span, entries: GazetteerEntry[]): Sighted {
  const tokens = line.tokens.slice(from, to);
  const start = (tokens[0] as Token).start;
  const end = endOfName(line.text, start, (tokens.at(-1) as Token).end, type);
  return { start, end, text: line.text.slice(start, end), forms: tokens.map(baseForm), type, entries };
}

/** A possessive is no part of a name, but the quotation mark that closes it is. */
function endOfName(text: string, start: number, end: number, type: BuiltInType): number {
  const written = text.slice(start, end);
  if (/['’]s$/.test(written)) return end - 2;
  return type === 'ORGANIZATION' && /[«„“"]/.test(written) && /[»”“"]/.test(text.charAt(end)) ? end + 1 : end;
}
