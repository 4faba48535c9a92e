// BM25 for a handful of texts that are in no index, such as the results of other services.
import { mean, sum } from 'es-toolkit/math';
import { saturate, weightOf } from './bm25.js';
import { indexTerms, type Fields, type Frequency, type IndexTerms } from './index-terms.js';
import type { QueryWord } from './parse-query.js';

/** Results were picked for holding the words, so a word that is in all of them is not common and must still count. */
const LEAST_WEIGHT = 1000;
/** Of a word's score, the part that is earned by having it at all: all the words beat one word many times. */
const PRESENCE_SHARE = 0.4;
const PHRASE_SHARE = 0.15;

function frequencyOf(
  { frequencies }: IndexTerms,
  word: QueryWord,
  vocabulary: Map<string, string>,
): Frequency {
  const stems = word.isPrefix
    ? new Set([...vocabulary].filter(([norm]) => norm.startsWith(word.text)).map(([, stem]) => stem))
    : [word.text];
  const total = { body: 0, heading: 0 };
  for (const stem of stems) {
    total.body += frequencies.get(stem)?.body ?? 0;
    total.heading += frequencies.get(stem)?.heading ?? 0;
  }
  return total;
}

/** From 0, for a text with none of the words, towards 1. */
export function scoreTexts(words: QueryWord[], texts: Fields[]): number[] {
  const documents = texts.map((fields) => {
    const vocabulary = new Map<string, string>();
    const terms = indexTerms(fields, vocabulary);
    return { terms, counts: words.map((word) => frequencyOf(terms, word, vocabulary)) };
  });
  const lengths = documents.map(({ terms }) => terms.length).filter((length) => length > 0);
  const averageLength = mean(lengths) || 1;
  const weights = words.map((_, index) => {
    const matches = documents.filter(({ counts }) => counts[index]?.body || counts[index]?.heading);
    return LEAST_WEIGHT + weightOf(Math.max(matches.length, 1), documents.length);
  });
  const totalWeight = sum(weights) || 1;
  const phrase = ` ${words.map((word) => word.text).join(' ')} `;

  return documents.map(({ terms, counts }) => {
    const score = counts.reduce((total, { body, heading }, index) => {
      if (body + heading === 0) return total;
      const strength = saturate(body, heading, terms.length / averageLength);
      return total + (weights[index] ?? 0) * (PRESENCE_SHARE + (1 - PRESENCE_SHARE) * strength);
    }, 0);
    const hasPhrase = words.length > 0 && terms.stems.includes(phrase);
    return ((1 - PHRASE_SHARE) * score) / totalWeight + (hasPhrase ? PHRASE_SHARE : 0);
  });
}
