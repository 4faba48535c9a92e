// Each category's weights are the sum of a support vector machine's and complement naive Bayes's (Rennie and others,
// 2003). The first is the better with many labels, the second with few, and their sum does as well as either.
import { hashOf, tokenize } from '../../language/index.js';
import {
  addTo,
  countFeatures,
  dot,
  rarityOf,
  toVector,
  type FeatureCounts,
  type Vector,
} from './features.js';
import { toScale, weightsOf, type CategoryModel } from './model.js';

export interface LabelledText {
  title: string;
  text: string;
  /** None says that it is in no category, which teaches too. */
  categoryIds: string[];
}

const FEWEST_LABELS_PER_CATEGORY = 3;
const MAX_CATEGORIES = 200;
const MAX_FEATURES = 200_000;
/** 16 MB. */
const MAX_WEIGHTS = 4_000_000;
const ROUNDS = 8;
/** The square of the constant feature that carries the bias. */
const BIAS_SCALE = 0.1;
const BAYES_WEIGHT = 0.25;
const BAYES_SMOOTHING = 0.04;
/** What a mistake costs the machine, against the size of its weights. */
const COST = 0.25;

/** The same labels give the same model, in whatever order. Null until two categories have enough of them. */
export function trainCategoryModel(labelled: LabelledText[]): CategoryModel | null {
  const learnable = learnableCategories(labelled);
  if (learnable.length < 2) return null;
  // Ordering by hash also shuffles, which the descent needs.
  const examples = labelled
    .map((example) => ({ ...example, order: hashOf(example.title + example.text) }))
    .sort((one, other) => one.order - other.order);
  // Counting twice takes far less memory than keeping every example's counts.
  const countsOf = ({ title, text }: LabelledText): FeatureCounts =>
    countFeatures(tokenize(title), tokenize(text));
  const frequencies: FeatureCounts = new Map();
  for (const example of examples) {
    for (const feature of countsOf(example).keys()) {
      frequencies.set(feature, (frequencies.get(feature) ?? 0) + 1);
    }
  }

  const features = commonest(frequencies, Math.min(MAX_FEATURES, MAX_WEIGHTS / learnable.length));
  const weights = new Float32Array(features.length * (learnable.length + 1));
  features.forEach(
    (feature, place) => (weights[place] = rarityOf(frequencies.get(feature) ?? 0, examples.length)),
  );
  const model = { features, weights, labels: examples.length };
  const scale = toScale(model);
  const vectors = examples.map((example) => toVector(countsOf(example), scale));

  const memberships = learnable.map(({ id }) => examples.map(({ categoryIds }) => categoryIds.includes(id)));
  const rows = learnable.map((_, index) => weightsOf(model, index));
  const categories = learnable.map((category, index) => {
    const memberCost = examples.length / learnable.length / category.labels;
    const bias = fitMachine(weightsOf(model, index), vectors, memberships[index] ?? [], memberCost);
    return { ...category, bias };
  });
  addBayes(rows, vectors, memberships);
  return { ...model, categories };
}

function learnableCategories(labelled: LabelledText[]): { id: string; labels: number }[] {
  const counts = new Map<string, number>();
  for (const id of labelled.flatMap(({ categoryIds }) => categoryIds)) {
    counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return [...counts]
    .map(([id, labels]) => ({ id, labels }))
    .filter(({ labels }) => labels >= FEWEST_LABELS_PER_CATEGORY)
    .sort((one, other) => other.labels - one.labels || (one.id < other.id ? -1 : 1))
    .slice(0, MAX_CATEGORIES);
}

function commonest(frequencies: FeatureCounts, limit: number): Int32Array {
  const ranked = [...frequencies].sort((one, other) => other[1] - one[1] || one[0] - other[0]);
  return Int32Array.from(ranked.slice(0, limit), ([feature]) => feature);
}

/**
 * Dual coordinate descent for the squared hinge loss (Hsieh and others, 2008). Returns the bias.
 * `memberCost` is what a mistake on a member costs, so that a small category is not drowned by large ones.
 */
function fitMachine(
  weights: Float32Array,
  vectors: Vector[],
  isMember: boolean[],
  memberCost: number,
): number {
  const pulls = new Float64Array(vectors.length);
  let bias = 0;
  for (let round = 0; round < ROUNDS; round++) {
    vectors.forEach((vector, index) => {
      const sign = isMember[index] ? 1 : -1;
      const slack = 0.5 / COST / (isMember[index] ? memberCost : 1);
      const pull = pulls[index] ?? 0;
      const gradient = sign * (dot(weights, vector) + bias) - 1 + slack * pull;
      const step = Math.max(-pull, -gradient / (1 + BIAS_SCALE + slack));
      if (step === 0) return;
      pulls[index] = pull + step;
      bias += sign * step * BIAS_SCALE;
      addTo(weights, vector, sign * step);
    });
  }
  return bias;
}

/** A feature speaks for a category as far as it is rarer outside that one than it is outside the others. */
function addBayes(rows: Float32Array[], vectors: Vector[], memberships: boolean[][]): void {
  const size = rows[0]?.length ?? 0;
  const everywhere = new Float32Array(size).fill(BAYES_SMOOTHING);
  for (const vector of vectors) addTo(everywhere, vector, 1);
  const mean = new Float32Array(size);
  rows.forEach((row, category) => {
    const outside = everywhere.slice();
    vectors.forEach((vector, index) => {
      if (memberships[category]?.[index]) addTo(outside, vector, -1);
    });
    const total = outside.reduce((sum, value) => sum + value, 0);
    outside.forEach((value, place) => {
      const weight = -BAYES_WEIGHT * Math.log(Math.max(value, BAYES_SMOOTHING) / total);
      (row[place] as number) += weight;
      (mean[place] as number) += weight / rows.length;
    });
  });
  for (const row of rows) mean.forEach((weight, place) => ((row[place] as number) -= weight));
}
