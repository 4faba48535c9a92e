import { uniqBy } from 'es-toolkit/array';
import { isContentWord, type Token } from '../../language/index.js';
import { dotSparse, type SparseVector } from '../../math/sparse-vector.js';
import { readPassage, spellingOf, type ArticleText, type Batch, type Passage } from '../passage.js';
import type { Stamped } from '../stamped.js';
import { countFeatures, featuresOfWord, READ_WORDS, toVector, type FeatureScale } from './features.js';
import { scaleOf, weightsOf, type CategoryModel } from './model.js';
import { matchRules, type RuleMatches, type Rules } from './rules.js';

export interface Categoriser {
  rules: Rules;
  model: (CategoryModel & Stamped) | null;
}

export interface CategoryGuess {
  categoryId: string;
  basis: 'RULE' | 'MODEL';
  /** From 0 to 1. */
  confidence: number;
  /** The article's words that speak for it, the strongest first. */
  terms: string[];
  /** Too weak to be given: it only puts the article in the review queue. */
  isWithheld?: true;
}

/** Below this, a moderator should have a look. */
export const SURE_CONFIDENCE = 0.6;

const MAX_TERMS = 5;
/** From this many labels on, the model decides on a category, and the category's rules only add to its score. */
const LABELS_TO_TAKE_OVER = 20;
const RULE_BONUS = 0.6;
/** A model with fewer labels speaks only when it is sure and can point to two words. */
const LABELS_TO_GUESS = 50;
/** Turns differences between scores into odds. */
const SHARPNESS = 2.7;
const SCORE_OF_NONE = 0.1;
/** A second category is given when its own scorer is this far on the side of yes. */
const SCORE_OF_FURTHER_CATEGORY = 0.25;
/** An article on a subject that the model was never shown has about as many words against its best category as for it. */
const SURE_AGREEMENT = 0.3;
const LEAST_AGREEMENT = 0.2;
/** Fewer categories seldom cover all that a newsroom gathers, so the nearest one is not given for want of a better. */
const CATEGORIES_TO_GUESS = 4;

export function categoriseTexts({
  items,
  settings,
}: Batch<Categoriser, Omit<ArticleText, 'language'>>): CategoryGuess[][] {
  return items.map(({ title, text }) => categorise(settings, readPassage(title), readPassage(text)));
}

export function givenCategoryIds(guesses: CategoryGuess[]): string[] {
  return guesses.filter(({ isWithheld }) => !isWithheld).map(({ categoryId }) => categoryId);
}

/** Best first. */
export function categorise({ rules, model }: Categoriser, title: Passage, body: Passage): CategoryGuess[] {
  const matches = matchRules(rules, title, body);
  const learned = model ? predict(model, matches, title, body) : [];
  // Where the model has nothing to say, as in a language that it has not met, all the rules still decide.
  const takenOver = givenCategoryIds(learned).length > 0 ? (model?.categories ?? []) : [];
  for (const { id, labels } of takenOver) if (labels >= LABELS_TO_TAKE_OVER) matches.delete(id);
  const ruled = [...matches].map(([categoryId, { count, terms }]): CategoryGuess => ({
    categoryId,
    basis: 'RULE',
    confidence: count / (count + 1),
    terms: [...terms].slice(0, MAX_TERMS),
  }));
  const worthAdding = learned.filter(({ confidence }) => ruled.length === 0 || confidence >= SURE_CONFIDENCE);
  const guesses = [...ruled, ...worthAdding].sort((one, other) => other.confidence - one.confidence);
  return uniqBy(guesses, ({ categoryId }) => categoryId);
}

function predict(
  model: CategoryModel & Stamped,
  matches: Map<string, RuleMatches>,
  title: Passage,
  body: Passage,
): CategoryGuess[] {
  const scale = scaleOf(model);
  const vector = toVector(countFeatures(title.tokens, body.tokens), scale);
  const words = tellingWords(title, body, scale);
  if (words.filter(({ places }) => places.length > 0).length <= words.length / 4) return [];

  const scored = model.categories
    .map(({ id, bias }, index) => {
      const weights = weightsOf(model, index);
      return { id, weights, score: bias + dotSparse(weights, vector) + (matches.has(id) ? RULE_BONUS : 0) };
    })
    .sort((one, other) => other.score - one.score);
  const chosen = scored.filter(({ score }, place) => place === 0 || score > SCORE_OF_FURTHER_CATEGORY);
  // "None of these" competes too, scoring a little above an average category for an empty text.
  const none = SCORE_OF_NONE + model.categories.reduce((sum, { bias }) => sum + bias, 0) / scored.length;
  const rivals = [none, ...scored.slice(chosen.length).map(({ score }) => score)];

  const guesses = chosen.map(({ id, weights, score }): CategoryGuess => {
    const agreement = matches.has(id) ? 1 : agreementOf(weights, vector);
    const mostConfidence = (SURE_CONFIDENCE * Math.max(agreement, 0)) / SURE_AGREEMENT;
    const oddsAgainst = rivals.reduce((sum, rival) => sum + Math.exp(SHARPNESS * (rival - score)), 0);
    const terms = new Set([...(matches.get(id)?.terms ?? []), ...strongestWords(words, weights, vector)]);
    return {
      categoryId: id,
      basis: 'MODEL',
      confidence: Math.min(1 / (1 + oddsAgainst), mostConfidence),
      terms: [...terms].slice(0, MAX_TERMS),
      ...(agreement < LEAST_AGREEMENT && scored.length < CATEGORIES_TO_GUESS && { isWithheld: true }),
    };
  });
  if (model.labels >= LABELS_TO_GUESS) return guesses;
  return guesses.filter(({ confidence, terms }) => confidence >= SURE_CONFIDENCE && terms.length >= 2);
}

/** By how much the features for a category outweigh those against it, as a share of both. From -1 to 1. */
function agreementOf(weights: Float32Array, vector: SparseVector): number {
  let total = 0;
  vector.places.forEach(
    (place, index) => (total += Math.abs((weights[place] ?? 0) * (vector.values[index] ?? 0))),
  );
  return dotSparse(weights, vector) / (total || 1);
}

interface TellingWord {
  passage: Passage;
  word: Token;
  /** Of those of its features that the model knows. */
  places: number[];
}

/** Each content stem of the opening, once. That is enough to explain a guess, at half the cost of all that is read. */
function tellingWords(title: Passage, body: Passage, scale: FeatureScale): TellingWord[] {
  const byStem = new Map<number, TellingWord>();
  for (const passage of [body, title]) {
    for (const word of passage.tokens.slice(0, READ_WORDS / 2)) {
      if (!isContentWord(word) || byStem.has(word.hash)) continue;
      const places = featuresOfWord(word)
        .map((feature) => scale.placeOf.get(feature))
        .filter((place) => place !== undefined);
      byStem.set(word.hash, { passage, word, places });
    }
  }
  return [...byStem.values()];
}

/** The vector by place. All zeros between calls. */
let spread = new Float32Array(0);

function strongestWords(
  words: TellingWord[],
  weights: Float32Array,
  { places, values }: SparseVector,
): string[] {
  if (spread.length < weights.length) spread = new Float32Array(weights.length);
  places.forEach((place, index) => (spread[place] = values[index] ?? 0));
  const addShare = (sum: number, place: number): number => sum + (weights[place] ?? 0) * (spread[place] ?? 0);
  const rated = words.map((telling) => ({ telling, share: telling.places.reduce(addShare, 0) }));
  for (const place of places) spread[place] = 0;
  return rated
    .filter(({ share }) => share > 0)
    .sort((one, other) => other.share - one.share)
    .slice(0, MAX_TERMS)
    .map(({ telling }) => spellingOf(telling.passage, [telling.word]));
}
