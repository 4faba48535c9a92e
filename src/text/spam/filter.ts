// A comment's score is what the general signals say, plus a correction learnt from moderators' verdicts.
import { hashOf } from '../language/index.js';
import { readExample, SLOTS, withoutSignals, type Example } from './features.js';
import { ORDINARY_COMMENTS } from './ordinary-comments.js';

export interface Verdict {
  example: Example;
  isSpam: boolean;
}

export interface SpamFilter {
  weights: Float32Array;
  /** Learnt with the signals hidden. `weights` learns little from spam that they catch, and so misses its rewordings. */
  wordingWeights: Float32Array;
}

export interface Judgement {
  status: 'VISIBLE' | 'HELD' | 'SPAM';
  signals: string[];
}

const HELD_FROM = 0;
const SPAM_FROM = 0.25;
const ROUNDS = 12;
/** The C of a support vector machine: how far one verdict can move the weights. */
const COST = 4;
/** However many signals agree, verdicts can still outweigh them. */
const HIGHEST_PRIOR = 1;
/** Enough to hold a comment that shows no other signal. */
const WEIGHT_OF_REPEAT = 1.1;

/** The same verdicts in the same order give the same filter. */
export function trainFilter(verdicts: Verdict[]): SpamFilter {
  const ordinary = ORDINARY_COMMENTS.map((text) => ({ example: readExample(text), isSpam: false }));
  const all = verdicts.length === 0 ? [] : [...verdicts, ...ordinary];
  return {
    weights: learnWeights(all),
    wordingWeights: learnWeights(
      all.map(({ example, isSpam }) => ({ example: withoutSignals(example), isSpam })),
    ),
  };
}

/**
 * A linear SVM with squared hinge loss, by dual coordinate descent (Hsieh et al., 2008), with the signals' sum as a
 * fixed offset.
 */
function learnWeights(verdicts: Verdict[]): Float32Array {
  const weights = new Float32Array(SLOTS);
  const ridge = 1 / (2 * COST);
  const lessons = verdicts.map(({ example, isSpam }, index) => ({
    example,
    sign: isSpam ? 1 : -1,
    curvature: example.values.reduce((sum, value) => sum + value * value, ridge),
    pull: 0,
    place: hashOf(String(index)),
  }));
  // Verdicts come in runs of one kind, on which descent is slow.
  lessons.sort((one, other) => one.place - other.place);
  for (let round = 0; round < ROUNDS; round++) {
    for (const lesson of lessons) {
      const { example, sign, curvature, pull } = lesson;
      const gradient = sign * scoreOf(weights, example) - 1 + ridge * pull;
      lesson.pull = Math.max(0, pull - gradient / curvature);
      if (lesson.pull !== pull) addTo(weights, example, sign * (lesson.pull - pull));
    }
  }
  return weights;
}

export function judgeComment(
  { weights, wordingWeights }: SpamFilter,
  text: string,
  isRepeat: boolean,
): Judgement {
  const example = readExample(text);
  const signals = example.signals.map(({ name }) => name);
  if (isRepeat) signals.push('repeat');
  const score = scoreOf(weights, example) + (isRepeat ? WEIGHT_OF_REPEAT : 0);
  if (score >= HELD_FROM) return { status: score < SPAM_FROM ? 'HELD' : 'SPAM', signals };
  if (scoreOf(wordingWeights, withoutSignals(example)) < SPAM_FROM) return { status: 'VISIBLE', signals };
  return { status: 'HELD', signals: [...signals, 'worded like spam'] };
}

function scoreOf(weights: Float32Array, { slots, values, signals }: Example): number {
  let score = Math.min(
    signals.reduce((sum, { weight }) => sum + weight, -1),
    HIGHEST_PRIOR,
  );
  for (let index = 0; index < slots.length; index++) {
    score += (weights[slots[index] ?? 0] ?? 0) * (values[index] ?? 0);
  }
  return score;
}

function addTo(weights: Float32Array, { slots, values }: Example, step: number): void {
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index] ?? 0;
    weights[slot] = (weights[slot] ?? 0) + step * (values[index] ?? 0);
  }
}
