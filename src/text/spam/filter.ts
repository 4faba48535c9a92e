// A comment's score is what the general signals say, plus a correction learnt from moderators' verdicts.
import { hashOf } from '../language/index.js';
import { dotSparse } from '../math/sparse-vector.js';
import { fitSvm } from '../math/svm.js';
import { readExample, SLOTS, type Example, type Features } from './features.js';
import { ORDINARY_COMMENTS } from './ordinary-comments.js';

/** The weights for each of the two views of a comment. */
export type SpamFilter = Record<'whole' | 'wording', Float32Array>;

export interface Judgement {
  status: 'VISIBLE' | 'HELD' | 'SPAM';
  signals: string[];
}

const HELD_FROM = 0;
const SPAM_FROM = 0.25;
const ROUNDS = 12;
/** How far one verdict can move the weights. */
const COST = 4;
/** Enough to hold a comment that shows no other signal. */
const WEIGHT_OF_REPEAT = 1.1;

/** The same verdicts in the same order give the same filter. */
export function trainFilter(verdicts: { example: Example; isSpam: boolean }[]): SpamFilter {
  const ordinary = ORDINARY_COMMENTS.map((text) => ({ example: readExample(text), isSpam: false }));
  const shuffled = (verdicts.length === 0 ? [] : [...verdicts, ...ordinary])
    .map((verdict, index) => ({ ...verdict, order: hashOf(String(index)) }))
    .sort((one, other) => one.order - other.order);
  function learn(view: keyof SpamFilter): Float32Array {
    const weights = new Float32Array(SLOTS);
    const samples = shuffled.map(({ example, isSpam }) => ({
      ...example[view],
      isPositive: isSpam,
      cost: COST,
    }));
    fitSvm(weights, samples, ROUNDS);
    return weights;
  }
  return { whole: learn('whole'), wording: learn('wording') };
}

export function judgeComment(filter: SpamFilter, text: string, isRepeat: boolean): Judgement {
  const { signals, whole, wording } = readExample(text);
  if (isRepeat) signals.push('repeat');
  const score = scoreOf(filter.whole, whole) + (isRepeat ? WEIGHT_OF_REPEAT : 0);
  if (score >= HELD_FROM) return { status: score < SPAM_FROM ? 'HELD' : 'SPAM', signals };
  if (scoreOf(filter.wording, wording) < SPAM_FROM) return { status: 'VISIBLE', signals };
  return { status: 'HELD', signals: [...signals, 'worded like spam'] };
}

function scoreOf(weights: Float32Array, { vector, prior }: Features): number {
  return prior + dotSparse(weights, vector);
}
