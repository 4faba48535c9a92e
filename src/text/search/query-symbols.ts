import { tokenize, type Token } from '../language/index.js';

const OPERATORS = ['AND', 'OR', 'NOT', '(', ')'] as const;
export type Operator = (typeof OPERATORS)[number];

/** What stands between two quotation marks, or between two spaces. */
export interface Words {
  tokens: Token[];
  isQuoted: boolean;
  endsInStar: boolean;
}

const QUOTES = /["“”„«»]/g;
const SYMBOL = /"[^"]*"\*?|[()]|(?<![^\s(])-(?=[\p{L}\p{N}"(])|[^\s()"]+/gu;

/** Cuts a query into operators and words. A quotation mark or `)` without its partner is punctuation. */
export function readSymbols(query: string): (Operator | Words)[] {
  const text = query.replace(QUOTES, '"');
  const symbols: (Operator | Words)[] = [];
  let depth = 0;
  for (const { 0: piece, index } of text.matchAll(SYMBOL)) {
    const isMinus = piece === '-' && /[^\s)]/.test(text.charAt(index + 1));
    const operator = isMinus ? 'NOT' : OPERATORS.find((known) => known === piece);
    if (operator === ')' && depth === 0) continue;
    if (operator === '(') depth++;
    if (operator === ')') depth--;
    if (operator) symbols.push(operator);
    else symbols.push(...wordsOf(piece));
  }
  return symbols;
}

/** The query as one operand: in parentheses, without the marks that have no partner and would take a new one. */
export function asOperand(query: string): string {
  let depth = 0;
  const balanced = query.replace(QUOTES, '"').replace(/"[^"]*"|["()]/g, (piece) => {
    if (piece === '"' || (piece === ')' && depth === 0)) return ' ';
    if (piece === '(') depth++;
    if (piece === ')') depth--;
    return piece;
  });
  return `(${balanced}${')'.repeat(depth)})`;
}

function wordsOf(piece: string): Words[] {
  const tokens = tokenize(piece);
  const last = tokens.at(-1);
  return last
    ? [{ tokens, isQuoted: piece.startsWith('"'), endsInStar: /^"?\*/.test(piece.slice(last.end)) }]
    : [];
}
