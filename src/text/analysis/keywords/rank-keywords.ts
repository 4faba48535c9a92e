import type { KeywordCandidate } from './candidates.js';

export interface DocumentFrequencies {
  /** How many articles in the language have been counted. */
  total: number;
  byTerm: ReadonlyMap<number, number>;
}

const MAX_KEYWORDS = 10;
/** Words rarer than this share of the store gain little more, so misprints do not outrank mid-frequency terms. */
const RARE_SHARE = 0.03;
/** For a phrase whose words are all in one that ranks higher. */
const REPETITION_WEIGHT = 0.37;

/** Best first. Words that most articles have count for little. */
export function rankKeywords(
  candidates: readonly KeywordCandidate[],
  { total, byTerm }: DocumentFrequencies,
): string[] {
  const rarityOf = (term: number): number =>
    Math.log(1 + (total + 1) / ((byTerm.get(term) ?? 0) + 1 + total * RARE_SHARE));
  const byWeight = (one: KeywordCandidate, other: KeywordCandidate): number => other.weight - one.weight;
  const ranked = candidates
    .map(({ text, terms, weight }) => {
      const rarity = terms.reduce((sum, term) => sum + rarityOf(term), 0) / terms.length;
      return { text, terms, weight: weight * rarity };
    })
    .sort(byWeight);

  ranked.forEach((candidate, place) => {
    const isRepetition = ranked
      .slice(0, Math.min(place, MAX_KEYWORDS))
      .some(({ terms }) => candidate.terms.every((term) => terms.includes(term)));
    if (isRepetition) candidate.weight *= REPETITION_WEIGHT;
  });
  return ranked
    .sort(byWeight)
    .slice(0, MAX_KEYWORDS)
    .map(({ text }) => text);
}
