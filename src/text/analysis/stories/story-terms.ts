import { addWeight, heaviest, type Weights } from '../../math/weights.js';
import { isCitation } from '../copies/citations.js';
import { isBlurb, type WordCodes } from '../copies/word-codes.js';
import type { Passage } from '../passage.js';
import { canBeInKeyword } from '../weak-words.js';

/** Weights by the hash of a stem. */
export type TermWeights = Weights<number>;

export interface StoryTerms {
  terms: TermWeights;
  /** Those of the terms that are names or numbers. */
  names: TermWeights;
}

export const TERMS_PER_ARTICLE = 48;
/** News tells the event first and its background later: a word this far in counts half. */
const LEAD_WORDS = 100;
const NAME_WEIGHT = 2.2;

/** What an article is about as it alone tells, before the store says which words are common. */
export function storyTermsOf(title: Passage, body: Passage, bodyCodes: WordCodes): StoryTerms {
  // A bibliographic record reports no event.
  if (isCitation(bodyCodes)) return { terms: new Map(), names: new Map() };
  // After its first sentence, a blurb is much the same for every item of its channel.
  const telling = isBlurb(bodyCodes) ? (body.sentences[0]?.tokens ?? []) : body.tokens;
  const counts: TermWeights = new Map();
  const ordinary = new Set<number>();
  title.tokens.concat(telling).forEach((token, position) => {
    if (token.script !== 'digits' && !canBeInKeyword(token)) return;
    addWeight(counts, token.hash, 1 / (1 + position / LEAD_WORDS));
    if (token.script !== 'digits' && !token.isCapitalised) ordinary.add(token.hash);
  });
  for (const [term, count] of counts) {
    counts.set(term, Math.sqrt(count) * (ordinary.has(term) ? 1 : NAME_WEIGHT));
  }
  const terms = heaviest(counts, TERMS_PER_ARTICLE);
  return { terms, names: new Map([...terms].filter(([term]) => !ordinary.has(term))) };
}
