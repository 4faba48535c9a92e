import { maxBy } from 'es-toolkit/array';
import type { Sentence } from '../language/index.js';
import { countTerms } from '../math/weights.js';
import { readPassage, type Passage } from './passage.js';

const FEWEST_WORDS = 5;
const MAX_CHARACTERS_PER_WORD = 30;
const CANDIDATE_SENTENCES = 60;
/** How much of its weight a word keeps once the summary has said it. */
const WEIGHT_WHEN_REPEATED = 0.6;
/** A sentence with more of its content words in the summary already adds nothing. */
const MAX_REPEATED_SHARE = 0.7;
/** Below this share of the best sentence's worth, a sentence would be chosen only for being short. */
const LEAST_WORTH = 0.3;
/** "BAGHDAD, Iraq (Reuters) - " */
const DATELINE = /^(?:\p{Lu}[\p{L}.]*,? ){0,5}\([\p{L} .]{2,20}\) ?(?:--|[-–—]) ?(?=["“]?\p{Lu})/u;

interface Candidate {
  text: string;
  words: number;
  /** The hashes of its content stems. */
  terms: number[];
  /** What its place and form say of it, whatever its words. */
  prominence: number;
}

/**
 * The most telling sentences of one or several texts, in their order and without repetition, in at most
 * `maxWords` words. Empty when the texts have no words.
 */
export function summarize(texts: string[], maxWords: number): string {
  return summarizePassages(texts.map(readPassage), maxWords);
}

/** Greedy coverage of frequent words, each worth less once it is said (after SumBasic: Nenkova and Vanderwende 2005). */
export function summarizePassages(passages: Passage[], maxWords: number): string {
  const candidates = passages.flatMap(candidatesOf);
  const counts = countTerms(candidates.map(({ terms }) => terms));
  const weights = new Map([...counts].map(([term, count]) => [term, count ** 0.6]));
  const worthOf = ({ terms, prominence }: Candidate): number =>
    prominence * terms.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);

  const lead = maxBy(candidates, worthOf);
  if (!lead || maxWords < 1) return '';
  if (!fits(lead, maxWords)) return beginningOf(lead, maxWords);

  const leastWorth = worthOf(lead) * LEAST_WORTH;
  const chosen = new Set<Candidate>();
  const said = new Set<number>();
  let room = maxWords;
  let next: Candidate | undefined = lead;
  while (next && worthOf(next) >= leastWorth) {
    chosen.add(next);
    room -= next.words;
    for (const term of next.terms) {
      said.add(term);
      weights.set(term, (weights.get(term) ?? 0) * WEIGHT_WHEN_REPEATED);
    }
    const fitting = candidates.filter((candidate) => fits(candidate, room) && addsSomething(candidate, said));
    next = maxBy(fitting, worthOf);
  }
  return candidates
    .filter((candidate) => chosen.has(candidate))
    .map((candidate) => candidate.text)
    .join(' ');
}

/** Headings, credits and time stamps count only if there is nothing else. */
function candidatesOf(passage: Passage): Candidate[] {
  const complete = passage.sentences.filter((sentence) => isComplete(passage, sentence));
  const prose = complete.filter(({ tokens }) => tokens.some((token) => token.isStop));
  // In a language with no stop list, no sentence looks like prose.
  const sentences = [prose.length * 2 >= complete.length ? prose : complete, passage.sentences].find(
    (list) => list.length > 0,
  );
  return (sentences ?? []).slice(0, CANDIDATE_SENTENCES).map(({ start, end, tokens }, position) => {
    const written = passage.text.slice(start, end).replace(/\s+/g, ' ');
    const text = position === 0 ? written.replace(DATELINE, '') : written;
    const isQuotation = /^["“‘'«]/.test(text);
    return {
      text,
      // The larger count, as a lone dash is no token and some scripts have no spaces.
      words: Math.max(tokens.length, text.split(' ').length),
      terms: [...new Set(tokens.filter((token) => !token.isStop).map((token) => token.hash))],
      // News says the main thing first, and a long sentence must earn its room.
      prominence: (isQuotation ? 0.6 : 1) / (position + 1) ** 0.4 / tokens.length ** 0.6,
    };
  });
}

function isComplete({ text }: Passage, { tokens, end }: Sentence): boolean {
  if (tokens.length < FEWEST_WORDS) return false;
  return tokens.length > 20 || /[.!?…।॥。！？؟۔]/.test(text.slice(tokens.at(-1)?.end, end));
}

function fits({ text, words }: Candidate, room: number): boolean {
  return words <= room && text.length <= room * MAX_CHARACTERS_PER_WORD;
}

function addsSomething({ terms }: Candidate, said: Set<number>): boolean {
  return terms.filter((term) => said.has(term)).length < terms.length * MAX_REPEATED_SHARE;
}

function beginningOf({ text }: Candidate, maxWords: number): string {
  const { tokens } = readPassage(text);
  const last = tokens.slice(0, maxWords).findLast(({ end }) => end <= maxWords * MAX_CHARACTERS_PER_WORD);
  const words = text.slice(tokens[0]?.start, (last ?? tokens[0])?.end).split(' ');
  return `${words.slice(0, maxWords).join(' ')}…`;
}
