import { maxBy } from 'es-toolkit/array';
import { escapeHtml } from '../html/escape.js';
import { tokenize, type Token } from '../language/index.js';

export interface Snippet {
  text: string;
  html: string;
  /** Offsets into `text`. */
  highlights: { start: number; end: number }[];
}

const WORDS = 32;
const WORDS_BEFORE_MATCH = 6;
const LONGEST_GAP = 20;

/** The passage with the most different wanted stems; the beginning, if there is none. */
export function snippetOf(source: string, stems: ReadonlySet<string>, tokens = tokenize(source)): Snippet {
  const first = Math.max(0, Math.min(bestStart(tokens, stems) - WORDS_BEFORE_MATCH, tokens.length - WORDS));
  const snippet: Snippet = { text: '', html: '', highlights: [] };

  function add(text: string, isMatch = false): void {
    const start = snippet.text.length;
    if (isMatch) snippet.highlights.push({ start, end: start + text.length });
    snippet.text += text;
    snippet.html += isMatch ? `<mark>${escapeHtml(text)}</mark>` : escapeHtml(text);
  }

  function addGap(gap: string): void {
    const tidy = gap.replace(/[\s\p{Cc}]+/gu, ' ');
    add(tidy.length > LONGEST_GAP ? ' … ' : tidy);
  }

  if (first > 0) add('… ');
  let end = first > 0 ? (tokens[first]?.start ?? 0) : 0;
  for (const token of tokens.slice(first, first + WORDS)) {
    addGap(source.slice(end, token.start));
    add(token.text, stems.has(token.stem));
    end = token.end;
  }
  if (first + WORDS < tokens.length) add(' …');
  else addGap(source.slice(end).trimEnd());
  return snippet;
}

function bestStart(tokens: Token[], stems: ReadonlySet<string>): number {
  const span = WORDS - WORDS_BEFORE_MATCH;
  const places: number[] = [];
  tokens.forEach(({ stem }, place) => stems.has(stem) && places.push(place));
  const scoreAt = (place: number, index: number): number => {
    const matches = places.slice(index, index + span).filter((other) => other < place + span);
    return new Set(matches.map((match) => tokens[match]?.stem)).size * span + matches.length;
  };
  return maxBy(places, scoreAt) ?? 0;
}
