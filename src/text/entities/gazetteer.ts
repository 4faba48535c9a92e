import { nodeOfPhrase, tokenize, type PhraseIndex, type Token } from '../language/index.js';
import type { GazetteerEntry } from './mention.js';

type NameIndex = PhraseIndex<{ entry: GazetteerEntry; casing: Casing }>;

/** A text must write a name at least this strongly: "us" is not "US", and "turkey" is not "Turkey". */
const LOWER = 0;
const CAPITALISED = 1;
const CAPITALS = 2;
type Casing = typeof LOWER | typeof CAPITALISED | typeof CAPITALS;

export interface GazetteerMatch {
  to: number;
  /** More than one when several things share the name. */
  entries: GazetteerEntry[];
}

/** Finds known names, in any inflected form, by walking a tree of their words. */
export class Gazetteer {
  private readonly root: NameIndex = {};

  constructor(entries: Iterable<GazetteerEntry>) {
    for (const entry of entries) for (const name of entry.names) this.add(name, entry);
  }

  /** The longest name that starts at `tokens[from]`. */
  match(text: string, tokens: Token[], from: number): GazetteerMatch | null {
    if (!this.root.next || from >= tokens.length) return null;
    let found: GazetteerMatch | null = null;
    let node: NameIndex | undefined = this.root;
    for (let to = from + 1; node && to <= tokens.length; to++) {
      node = node.next?.get(stepTo(text, tokens, from, to - 1));
      if (!node?.values) continue;
      const casing = casingOf(tokens.slice(from, to));
      const entries = node.values.filter((name) => name.casing <= casing).map((name) => name.entry);
      if (entries.length > 0) found = { to, entries: [...new Set(entries)] };
    }
    return found;
  }

  private add(name: string, entry: GazetteerEntry): void {
    const words = tokenize(name);
    const steps = words.map((_, index) => stepTo(name, words, 0, index));
    const node = nodeOfPhrase(this.root, steps);
    if (words.length > 0) (node.values ??= []).push({ entry, casing: casingOf(words) });
  }
}

/** Punctuation parts two names, unless the name is written with it: "Samplex, Inc". */
function stepTo(text: string, tokens: Token[], from: number, index: number): string {
  const token = tokens[index] as Token;
  const isParted = index > from && /[,;:()]/.test(text.slice(tokens[index - 1]?.end, token.start));
  return isParted ? `,${baseForm(token)}` : baseForm(token);
}

/** What a name is in any inflection and letter case. */
export function nameKey(name: string): string {
  return tokenize(name).map(baseForm).join(' ');
}

/** What a name's inflected forms share. The English and Hindi stemmers cut too deep: "universal" is no university. */
export function baseForm({ norm, stem, script }: Token): string {
  if (script === 'cyrillic') return stem;
  if (script === 'devanagari' && 'ंाे'.includes(norm.slice(-1))) {
    return norm.replace(/िय(?:ां|ों)$/, 'ी').replace(/(?<=.{3})(?:ों|ओं|ें|एं)$|(?<=.{5})[ाे]$/, '');
  }
  return norm.length > 4 && norm.endsWith('s') ? norm.slice(0, -1) : norm;
}

/** Spellings that between them have every stem of the words that share this one's `baseForm`. */
export function spellingsLike(word: Token): string[] {
  if (word.script === 'cyrillic') return [word.text];
  const base = baseForm(word);
  if (word.script !== 'devanagari') return [word.text, base, `${base}s`];
  const plurals = ['ियां', 'ियों'].map((ending) => base.replace(/ी$/, ending));
  return [word.text, ...plurals, ...['', 'ों', 'ओं', 'ें', 'एं', 'ा', 'े'].map((ending) => base + ending)];
}

function casingOf(words: Token[]): Casing {
  const [{ text }] = words as [Token];
  if (text === text.toLowerCase()) return LOWER;
  return words.length === 1 && text.length <= 4 && text === text.toUpperCase() ? CAPITALS : CAPITALISED;
}
