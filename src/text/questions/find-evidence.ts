import { memoize } from 'es-toolkit/function';
import type { Token } from '../language/index.js';

export interface Evidence {
  /** The sentence's position in its article. */
  sentence: number;
  /** From 0 to 1: how much of the question it holds, helped by what is around it. */
  score: number;
  matches: Token[];
}

/** A word that no article has is probably the one that matters. */
const UNSEEN_WORD_WEIGHT = 1.5;
const LEAST_COVERAGE = 0.6;
const CREDIT = { sentence: 1, neighbour: 0.6, article: 0.35 };

/** For each article, given as its sentences' tokens, the sentences that bear on the words. */
export function* findEvidence(words: Token[], articles: Token[][][]): Generator<void, Evidence[][]> {
  const wordsLike = memoize((stem: string) => words.filter((word) => areAlike(word.stem, stem)));
  const found: Set<Token>[][] = [];
  for (const sentences of articles) {
    const matched: Set<Token>[] = [];
    for (const tokens of sentences) {
      matched.push(new Set(tokens.flatMap(({ stem }) => wordsLike(stem))));
      yield;
    }
    found.push(matched);
  }
  const inArticles = found.map((sentences) => new Set(sentences.flatMap((matched) => [...matched])));
  const total = words.reduce(
    (sum, word) => sum + (inArticles.some((has) => has.has(word)) ? 1 : UNSEEN_WORD_WEIGHT),
    0,
  );
  function evidenceIn(sentences: Set<Token>[], article: number): Evidence[] {
    const present = [...(inArticles[article] ?? [])];
    if (present.length < LEAST_COVERAGE * total) return [];
    return sentences.flatMap((matched, sentence) => {
      const creditOf = (word: Token): number => {
        if (matched.has(word)) return CREDIT.sentence;
        return sentences[sentence - 1]?.has(word) ? CREDIT.neighbour : CREDIT.article;
      };
      if (!present.some((word) => creditOf(word) > CREDIT.article)) return [];
      const matches = (articles[article]?.[sentence] ?? []).filter(({ stem }) => wordsLike(stem).length > 0);
      return { sentence, score: present.reduce((sum, word) => sum + creditOf(word), 0) / total, matches };
    });
  }

  const evidence: Evidence[][] = [];
  for (const [article, sentences] of found.entries()) {
    evidence.push(evidenceIn(sentences, article));
    yield;
  }
  return evidence;
}

/** Stemmers leave some endings on (зустрів, зустріла), and Ukrainian alternates a vowel (міст, мосту). */
export function areAlike(one: string, other: string): boolean {
  if (one[0] !== other[0] && one[0] !== 'і' && other[0] !== 'і') return false;
  const shared = Math.max(4, Math.max(one.length, other.length) - 2);
  const start = (stem: string): string => stem.slice(0, shared).replaceAll('і', 'о');
  return one === other || start(one) === start(other);
}
