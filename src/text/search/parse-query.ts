import { tokenize, type Token } from '../language/index.js';
import { pairTerm } from './index-terms.js';
import { readSymbols, type Operator, type Words } from './query-symbols.js';

/** One word of a query: a term of the index, or the beginning of any number of words. */
export interface QueryWord {
  text: string;
  isPrefix: boolean;
  isStop: boolean;
  /** For a word that was not typed, the part of its weight that counts. */
  share?: number;
}

export type Condition =
  /** The words next to each other, in order. Often there is just one. */
  | { kind: 'phrase'; words: QueryWord[] }
  | { kind: 'all' | 'any'; parts: Condition[] }
  | { kind: 'not'; part: Condition };

export interface Query {
  /** What an article must satisfy. */
  condition: Condition;
  /** What adds to its score. */
  ranked: QueryWord[];
}

/** Its message is for the person who typed the query. */
export class QueryError extends Error {}

interface Clause extends Query {
  /** Beside other clauses it only ranks; under an operator its condition counts. */
  isPlain: boolean;
}

export const MAX_LENGTH = 4000;
const MAX_DEPTH = 20;

/** NOT binds tightest, then AND, then OR, then a space. An operator with nothing to work on is ignored. */
export function parseQuery(text: string): Query {
  if (text.length > MAX_LENGTH && Array.from(text).length > MAX_LENGTH) {
    throw new QueryError(`A search may be up to ${MAX_LENGTH} characters long.`);
  }
  // Where there is nothing but operators, they are the words.
  const query = new Parser(readSymbols(text)).sequence(0) ?? plainClause(tokenize(text).map(toQueryWord));
  if (!query) throw new QueryError('Type at least one word or number to search for.');
  const { condition, ranked } = query;
  const telling = ranked.filter((word) => !word.isStop);
  return { condition, ranked: telling.length > 0 ? telling : [...ranked, ...pairsOf(ranked)] };
}

/** Every phrase of a condition, wanted or not. */
export function phrasesOf(condition: Condition): QueryWord[][] {
  if (condition.kind === 'phrase') return [condition.words];
  return condition.kind === 'not' ? phrasesOf(condition.part) : condition.parts.flatMap(phrasesOf);
}

/** Whether some words must stand together, which postings cannot tell. */
export function hasPhrase(condition: Condition): boolean {
  return phrasesOf(condition).some((words) => words.length > 1);
}

class Parser {
  private position = 0;

  constructor(private readonly symbols: readonly (Operator | Words)[]) {}

  sequence(depth: number): Clause | null {
    if (depth > MAX_DEPTH) throw new QueryError(`Parentheses may be nested up to ${MAX_DEPTH} deep.`);
    const clauses: Clause[] = [];
    while (this.position < this.symbols.length && !this.take(')')) {
      const clause = this.joined('OR', () => this.joined('AND', () => this.operand(depth)));
      if (clause) clauses.push(clause);
    }
    return sideBySide(clauses);
  }

  private joined(operator: 'AND' | 'OR', next: () => Clause | null): Clause | null {
    const operands = [next()];
    while (this.take(operator)) operands.push(next());
    const clauses = operands.filter((clause) => clause !== null);
    if (clauses.length < 2) return clauses[0] ?? null;
    return {
      condition: { kind: operator === 'AND' ? 'all' : 'any', parts: clauses.map((part) => part.condition) },
      ranked: clauses.flatMap((clause) => clause.ranked),
      isPlain: false,
    };
  }

  private operand(depth: number): Clause | null {
    let isNegated = false;
    while (this.take('NOT')) isNegated = !isNegated;
    const clause = this.take('(') ? this.sequence(depth + 1) : this.words();
    if (!clause || !isNegated) return clause;
    return { condition: { kind: 'not', part: clause.condition }, ranked: [], isPlain: false };
  }

  private words(): Clause | null {
    const symbol = this.symbols[this.position];
    if (typeof symbol !== 'object') return null;
    this.position++;
    const { tokens, isQuoted, endsInStar } = symbol;
    const words = tokens.map((token) =>
      endsInStar && token === tokens.at(-1)
        ? { text: token.norm, isPrefix: true, isStop: false }
        : toQueryWord(token),
    );
    return { condition: { kind: 'phrase', words }, ranked: words, isPlain: !isQuoted && !endsInStar };
  }

  private take(operator: Operator): boolean {
    const isNext = this.symbols[this.position] === operator;
    if (isNext) this.position++;
    return isNext;
  }
}

/** Every restriction must hold. One of the plain words must match only if nothing else says what is wanted. */
function sideBySide(clauses: Clause[]): Clause | null {
  const restrictions = clauses.filter((clause) => !clause.isPlain);
  const plain = plainClause(clauses.flatMap((clause) => (clause.isPlain ? clause.ranked : [])));
  if (restrictions.length === 0) return plain;
  const parts = restrictions.map((clause) => clause.condition);
  if (plain && restrictions.every((clause) => clause.ranked.length === 0)) parts.push(plain.condition);
  return {
    condition: { kind: 'all', parts },
    ranked: clauses.flatMap((clause) => clause.ranked),
    isPlain: false,
  };
}

function plainClause(words: QueryWord[]): Clause | null {
  if (words.length === 0) return null;
  const wanted = words.every((word) => word.isStop) ? words : words.filter((word) => !word.isStop);
  const parts = wanted.map((word): Condition => ({ kind: 'phrase', words: [word] }));
  return { condition: { kind: 'any', parts }, ranked: words, isPlain: true };
}

export function toQueryWord({ stem, isStop }: Token): QueryWord {
  return { text: stem, isPrefix: false, isStop };
}

function pairsOf(stopWords: QueryWord[]): QueryWord[] {
  return stopWords.flatMap((word, index) => {
    const next = stopWords[index + 1];
    return next ? [{ ...word, text: pairTerm(word.text, next.text) }] : [];
  });
}
