import type { Token } from '../language/index.js';
import { extendHash } from './copies/word-codes.js';
import type { Passage } from './passage.js';
import { canBeInKeyword, canEndKeyword } from './weak-words.js';

/** A phrase as the article alone rates it, before the store has a say. */
export interface KeywordCandidate {
  text: string;
  /** The hashes of its stems. */
  terms: number[];
  weight: number;
}

export interface DocumentFrequencies {
  /** How many articles in the language have been counted. */
  total: number;
  byTerm: ReadonlyMap<number, number>;
}

interface Phrase {
  /** The occurrence that gives the spelling. */
  passage: Passage;
  words: Token[];
  spellingRank: number;
  /** An occurrence inside a longer run counts for less than one that stands alone. */
  count: number;
  firstAt: number;
}

const MAX_KEYWORDS = 10;
const MAX_CANDIDATES = 40;
const LONGEST_PHRASE = 4;
const WEIGHT_BY_LENGTH = [0, 1, 3, 3.2, 2.4];
const INNER_OCCURRENCE = 0.3;
const TITLE_OCCURRENCE = 1.5;

export function findKeywordCandidates(title: Passage, body: Passage): KeywordCandidate[] {
  const phrases = new Map<number, Phrase>();
  for (const passage of [title, body]) {
    for (const { tokens } of passage.sentences) {
      for (const run of runsOf(passage.text, tokens)) {
        countPhrases(phrases, passage, run, { isTitle: passage === title, opening: tokens[0] });
      }
    }
  }
  return [...phrases.values()]
    .map((phrase) => ({ phrase, weight: weightOf(phrase) }))
    .sort((one, other) => other.weight - one.weight)
    .slice(0, MAX_CANDIDATES)
    .map(({ phrase: { passage, words }, weight }) => ({
      text: passage.text.slice(words[0]?.start, words.at(-1)?.end).replace(/['’]s$/, ''),
      terms: words.map((word) => word.hash),
      weight,
    }));
}

/** Best first. Words that most articles have count for little, and a phrase that adds no word is left out. */
export function rankKeywords(
  candidates: readonly KeywordCandidate[],
  frequencies: DocumentFrequencies,
): string[] {
  const rarityOf = (term: number): number =>
    Math.log(1 + (frequencies.total + 1) / ((frequencies.byTerm.get(term) ?? 0) + 1));
  const ranked = candidates
    .map((candidate) => {
      const rarity = candidate.terms.reduce((sum, term) => sum + rarityOf(term), 0) / candidate.terms.length;
      return { ...candidate, score: candidate.weight * rarity };
    })
    .sort((one, other) => other.score - one.score);

  const chosen: KeywordCandidate[] = [];
  for (const candidate of ranked) {
    if (chosen.length === MAX_KEYWORDS) break;
    if (!chosen.some(({ terms }) => candidate.terms.every((term) => terms.includes(term)))) {
      chosen.push(candidate);
    }
  }
  return chosen.map(({ text }) => text);
}

/** Stretches of content words with only a space or hyphen between them. */
function runsOf(text: string, tokens: Token[]): Token[][] {
  const runs: Token[][] = [];
  let run: Token[] = [];
  for (const token of tokens) {
    if (!canBeInKeyword(token)) continue;
    const previous = run.at(-1);
    if (previous && token.start - previous.end === 1 && ' -\u00a0'.includes(text.charAt(previous.end))) {
      run.push(token);
    } else {
      run = [token];
      runs.push(run);
    }
  }
  for (const words of runs) words.length = words.findLastIndex(canEndKeyword) + 1;
  return runs;
}

function countPhrases(
  phrases: Map<number, Phrase>,
  passage: Passage,
  run: Token[],
  place: { isTitle: boolean; opening: Token | undefined },
): void {
  run.forEach((first, start) => {
    if (passage.text[first.start - 1] === '-' && start > 0) return;
    // Headlines and the first words of sentences have capitals that the phrase itself may not.
    const rankInBody = first === place.opening ? 1 : 2;
    const spellingRank = place.isTitle ? 0 : rankInBody;
    let key = 1;
    for (const [offset, last] of run.slice(start, start + LONGEST_PHRASE).entries()) {
      key = extendHash(key, last.hash);
      if (passage.text[last.end] === '-' || !canEndKeyword(last)) continue;
      const isWholeRun = offset + 1 === run.length;
      const count = (isWholeRun ? 1 : INNER_OCCURRENCE) * (place.isTitle ? TITLE_OCCURRENCE : 1);
      const known = phrases.get(key);
      if (known && known.spellingRank >= spellingRank) {
        known.count += count;
        continue;
      }
      phrases.set(key, {
        passage,
        words: run.slice(start, start + offset + 1),
        spellingRank,
        count: count + (known?.count ?? 0),
        firstAt: known?.firstAt ?? (place.isTitle ? 0 : first.start),
      });
    }
  });
}

function weightOf({ words, count, firstAt }: Phrase): number {
  const earliness = 1 + 1 / (1 + firstAt / 500);
  return count * earliness * (WEIGHT_BY_LENGTH[words.length] ?? 0);
}
