import { tokenize, type Token } from '../language/index.js';
import type { GazetteerEntry } from './mention.js';

interface Node {
  next?: Map<string, Node>;
  names?: { entry: GazetteerEntry; casing: Casing }[];
}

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
  private readonly root: Node = {};

  constructor(entries: Iterable<GazetteerEntry>) {
    for (const entry of entries) for (const name of entry.names) this.add(tokenize(name), entry);
  }

  /** The longest name that starts at `tokens[from]`. */
  match(text: string, tokens: Token[], from: number): GazetteerMatch | null {
    let found: GazetteerMatch | null = null;
    let node: Node | undefined = this.root;
    for (let to = from + 1; node && to <= tokens.length; to++) {
      const token = tokens[to - 1] as Token;
      if (to > from + 1 && /[,;:()]/.test(text.slice(tokens[to - 2]?.end, token.start))) break;
      node = node.next?.get(baseForm(token));
      if (!node?.names) continue;
      const casing = casingOf(tokens.slice(from, to));
      const entries = node.names.filter((name) => name.casing <= casing).map((name) => name.entry);
      if (entries.length > 0) found = { to, entries: [...new Set(entries)] };
    }
    return found;
  }

  private add(words: Token[], entry: GazetteerEntry): void {
    let node = this.root;
    for (const form of words.map(baseForm)) {
      node.next ??= new Map();
      const child = node.next.get(form) ?? {};
      node.next.set(form, child);
      node = child;
    }
    if (words.length > 0) (node.names ??= []).push({ entry, casing: casingOf(words) });
  }
}

/** What a name's inflected forms share. The English and Hindi stemmers cut too deep: "universal" is no university. */
export function baseForm({ norm, stem, script }: Token): string {
  if (script === 'cyrillic') return stem;
  if (script === 'devanagari')
    return norm.replace(/िय(?:ां|ों)$/, 'ी').replace(/(?<=.{3})(?:[ोओेए]ं)$|(?<=.{5})[ाे]$/, '');
  return norm.length > 4 && norm.endsWith('s') ? norm.slice(0, -1) : norm;
}

function casingOf(words: Token[]): Casing {
  const [{ text }] = words as [Token];
  if (text === text.toLowerCase()) return LOWER;
  return words.length === 1 && text.length <= 4 && text === text.toUpperCase() ? CAPITALS : CAPITALISED;
}
