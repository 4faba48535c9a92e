import { tokenize, type Token } from '../language/index.js';
import { builtInGazetteers } from './built-in.js';
import type { BuiltInType, Span } from './mention.js';

/** Words matched by their exact form. */
export function forms(words: string): Set<string> {
  return new Set(tokenize(words).map((token) => token.norm));
}

/** Words matched in any inflected form. */
export function stems(words: string): Set<string> {
  return new Set(tokenize(words).map((token) => token.stem));
}

/** One sentence, with the questions that the rules ask about a position. Past either end every answer is no. */
export class SentenceView {
  constructor(
    readonly text: string,
    readonly tokens: Token[],
  ) {}

  written(index: number): string {
    return this.tokens[index]?.text ?? '';
  }

  norm(index: number): string {
    return this.tokens[index]?.norm ?? '';
  }

  stem(index: number): string {
    return this.tokens[index]?.stem ?? '';
  }

  /** What stands between the token and the one before it. */
  gap(index: number): string {
    const token = this.tokens[index];
    const before = this.tokens[index - 1];
    if (!token) return before ? `${this.text.slice(before.end, before.end + 2)}\n` : '\n';
    return before ? this.text.slice(before.end, token.start) : `\n${this.text.charAt(token.start - 1)}`;
  }

  /** Whether only a space or a hyphen parts the token from the one before it. */
  follows(index: number): boolean {
    const gap = this.gap(index);
    return gap === ' ' || gap === '-' || gap === '\u00a0';
  }

  isCapitalised(index: number): boolean {
    return this.tokens[index]?.isCapitalised ?? false;
  }

  isAcronym(index: number): boolean {
    return /^\p{Lu}{2,6}$/u.test(this.written(index));
  }

  isInitial(index: number): boolean {
    return /^\p{Lu}(?:\.\p{Lu})*$/u.test(this.written(index));
  }

  /** The built-in name that starts here. */
  known(from: number, among: 'certain' | 'likely' = 'certain'): Span | null {
    const match = builtInGazetteers()[among].match(this.text, this.tokens, from);
    const entry = match?.entries[0];
    return entry ? { from, to: match.to, type: entry.types[0] as BuiltInType, entry } : null;
  }
}
