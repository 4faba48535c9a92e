import type { Sentence } from '../language/index.js';
import { readPassage, type Passage } from './passage.js';

const FEWEST_WORDS = 5;
const MAX_CHARACTERS_PER_WORD = 30;
const CANDIDATE_SENTENCES = 60;
/** A sentence with more of its content words in the summary already adds nothing. */
const MAX_REPEATED_SHARE = 0.7;

/** The text's most telling sentences, in their order, in at most `maxWords` words. Empty when it has no words. */
export function summarize(text: string, maxWords: number): string {
  return summarizePassage(readPassage(text), maxWords);
}

export function summarizePassage(passage: Passage, maxWords: number): string {
  const ranked = rankSentences(passage);
  if (!ranked[0] || maxWords < 1) return '';
  if (!fits(passage, ranked[0], maxWords)) return beginningOf(passage, ranked[0], maxWords);

  const chosen: Sentence[] = [];
  const said = new Set<number>();
  let room = maxWords;
  // Far down the ranking, a sentence would be chosen only for being short.
  for (const sentence of ranked.slice(0, Math.ceil(maxWords / 12))) {
    const content = sentence.tokens.filter((token) => !token.isStop);
    const repeated = content.filter((token) => said.has(token.hash)).length;
    if (!fits(passage, sentence, room) || repeated > content.length * MAX_REPEATED_SHARE) continue;
    chosen.push(sentence);
    room -= wordsIn(passage, sentence);
    for (const token of content) said.add(token.hash);
  }
  chosen.sort((one, other) => one.start - other.start);
  return chosen.map((sentence) => spell(passage, sentence.start, sentence.end)).join(' ');
}

/** Best first: early, and made of words that the text repeats. Headings and credits count only if there is nothing else. */
function rankSentences({ text, tokens, sentences }: Passage): Sentence[] {
  const counts = new Map<number, number>();
  for (const { hash, isStop } of tokens) if (!isStop) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  const whole = sentences.filter(
    ({ tokens: words, end }) =>
      words.length >= FEWEST_WORDS &&
      (/[.!?…।॥。！？؟۔]/.test(text.slice(words.at(-1)?.end, end)) || words.length > 20),
  );
  return (whole.length > 0 ? whole : sentences)
    .slice(0, CANDIDATE_SENTENCES)
    .map((sentence, position) => {
      let weight = 0;
      for (const { hash } of sentence.tokens) weight += Math.log1p(counts.get(hash) ?? 0);
      return { sentence, score: weight / (sentence.tokens.length + FEWEST_WORDS) / Math.sqrt(position + 1) };
    })
    .sort((one, other) => other.score - one.score)
    .map(({ sentence }) => sentence);
}

function fits(passage: Passage, sentence: Sentence, room: number): boolean {
  return (
    sentence.end - sentence.start <= room * MAX_CHARACTERS_PER_WORD && wordsIn(passage, sentence) <= room
  );
}

/** The larger of two counts, as a lone dash is no token and some scripts have no spaces. */
function wordsIn(passage: Passage, sentence: Sentence): number {
  return Math.max(sentence.tokens.length, spell(passage, sentence.start, sentence.end).split(' ').length);
}

function beginningOf(passage: Passage, { tokens }: Sentence, maxWords: number): string {
  const start = tokens[0]?.start ?? 0;
  const kept = tokens
    .slice(0, maxWords)
    .findLast(({ end }) => end - start <= maxWords * MAX_CHARACTERS_PER_WORD);
  const words = spell(passage, start, (kept ?? tokens[0])?.end ?? start).split(' ');
  return `${words.slice(0, maxWords).join(' ')}…`;
}

function spell({ text }: Passage, start: number, end: number): string {
  return text.slice(start, end).replace(/\s+/g, ' ');
}
