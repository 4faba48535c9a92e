import { getOrInsert } from '../get-or-insert.js';
import { tokenize, type Token } from './tokenize.js';

/** Phrases as a tree of their words, so that matching costs the same however many there are. */
export interface PhraseIndex<Value> {
  next?: Map<string, PhraseIndex<Value>>;
  /** Of the phrases that end here. */
  values?: Value[];
}

export interface PhraseMatch<Value> {
  value: Value;
  words: Token[];
}

/** The same for all inflections of a phrase. */
export function phraseKey(phrase: string): string {
  return tokenize(phrase).map(keyOf).join(' ');
}

/** Where a phrase ends. The tree grows as needed. */
export function nodeOfPhrase<Value>(index: PhraseIndex<Value>, words: string[]): PhraseIndex<Value> {
  let node = index;
  for (const word of words) {
    node.next ??= new Map();
    node = getOrInsert(node.next, word, () => ({}));
  }
  return node;
}

export function indexPhrases<Value>(phrases: Iterable<readonly [string, Value]>): PhraseIndex<Value> {
  const index: PhraseIndex<Value> = {};
  for (const [phrase, value] of phrases) {
    const values = (nodeOfPhrase(index, tokenize(phrase).map(keyOf)).values ??= []);
    if (!values.includes(value)) values.push(value);
  }
  return index;
}

/** Every occurrence, in any inflection, also where they overlap. */
export function findPhrases<Value>(index: PhraseIndex<Value>, tokens: Token[]): PhraseMatch<Value>[] {
  const matches: PhraseMatch<Value>[] = [];
  for (let start = 0; index.next && start < tokens.length; start++) {
    let node: PhraseIndex<Value> | undefined = index;
    for (let end = start; node && end < tokens.length; end++) {
      node = node.next?.get(keyOf(tokens[end] as Token));
      for (const value of node?.values ?? []) matches.push({ value, words: tokens.slice(start, end + 1) });
    }
  }
  return matches;
}

/** "IT" and "it" share a stem, but only one is a stop word. */
function keyOf(token: Token): string {
  return token.isStop ? `-${token.stem}` : token.stem;
}
