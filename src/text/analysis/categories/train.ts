// Each category's weights are the sum of a support vector machine's and complement naive Bayes's (Rennie and others,
// 2003). The first is the better with many labels, the second with few, and their sum does as well as either.
import { hashOf, tokenize } from '../../language/index.js';
import { addSparse, type SparseVector } from '../../math/sparse-vector.js';
import { fitSvm } from '../../math/svm.js';
import { addWeight, countTerms, heaviest, type Weights } from '../../math/weights.js';
import { countFeatures, rarityOf, toVector } from './features.js';
import { toScale, weightsOf, type CategoryModel, type LearnedCategory } from './model.js';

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
const BIAS_SCALE = 0.1;
const BAYES_WEIGHT = 0.25;
const BAYES_SMOOTHING = 0.04;
const COST = 0.25;

/** The same labels give the same model, in whatever order. Null until two categories have enough of them. */
export function trainCategoryModel(labelled: LabelledText[]): CategoryModel | null {
  const categories = learnableCategories(labelled);
  if (categories.length < 2) return null;
  // Ordering by hash also shuffles, which the descent needs.
  const examples = labelled
    .map((example) => ({ ...example, order: hashOf(example.title + example.text) }))
    .sort((one, other) => one.order - other.order);
  // Counting twice takes far less memory than keeping every example's counts.
  const countsOf = ({ title, text }: LabelledText): Weights<number> =>
    countFeatures(tokenize(title), tokenize(text));
  const frequencies: Weights<number> = new Map();
  for (const example of examples) {
    for (const feature of countsOf(example).keys()) addWeight(frequencies, feature, 1);
  }

  const commonest = heaviest(frequencies, Math.min(MAX_FEATURES, MAX_WEIGHTS / categories.length));
  const weights = new Float32Array(commonest.size * (categories.length + 1));
  weights.set(Array.from(commonest.values(), (frequency) => rarityOf(frequency, examples.length)));
  const model = { categories, features: Int32Array.from(commonest.keys()), weights, labels: examples.length };
  const scale = toScale(model);
  const vectors = examples.map((example) => toVector(countsOf(example), scale));

  const memberships = categories.map(({ id }) => examples.map(({ categoryIds }) => categoryIds.includes(id)));
  categories.forEach((category, row) => {
    // A mistake on a member costs more in a small category, or large ones would drown it.
    const memberCost = (COST * examples.length) / categories.length / category.labels;
    const samples = vectors.map((vector, index) => {
      const isPositive = memberships[row]?.[index] === true;
      return { vector, squaredLength: 1, isPositive, cost: isPositive ? memberCost : COST };
    });
    category.bias = fitSvm(weightsOf(model, row), samples, ROUNDS, BIAS_SCALE);
  });
  addBayes(model, vectors, memberships);
  return model;
}

function learnableCategories(labelled: LabelledText[]): LearnedCategory[] {
  return [...countTerms<string>(labelled.map(({ categoryIds }) => categoryIds))]
    .map(([id, labels]) => ({ id, labels, bias: 0 }))
    .filter(({ labels }) => labels >= FEWEST_LABELS_PER_CATEGORY)
    .sort((one, other) => other.labels - one.labels || (one.id < other.id ? -1 : 1))
    .slice(0, MAX_CATEGORIES);
}

/** A feature speaks for a category as far as it is rarer outside that one than it is outside the others. */
function addBayes(model: CategoryModel, vectors: SparseVector[], memberships: boolean[][]): void {
  const rows = model.categories.map((_, row) => weightsOf(model, row));
  const size = model.features.length;
  const everywhere = new Float32Array(size).fill(BAYES_SMOOTHING);
  for (const vector of vectors) addSparse(everywhere, vector, 1);
  const mean = new Float32Array(size);
  rows.forEach((row, category) => {
    const outside = everywhere.slice();
    vectors.forEach((vector, index) => {
      if (memberships[category]?.[index]) addSparse(outside, vector, -1);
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
