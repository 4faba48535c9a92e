// A topic is keyword sets from the lattice, which say what matches, and a Rocchio profile, which orders it.
import { addMean, heaviestStems, tellingStems, type Vector } from '../clustering/vectors.js';
import { countTerms, dot } from '../math/weights.js';
import {
  chooseKeywordSets,
  hasAll,
  judgeConcepts,
  type Example,
  type KeywordSet,
  type Strictness,
} from './keyword-sets.js';

export interface TopicModel {
  profile: [stem: string, weight: number][];
  keywordSets: (KeywordSet & { words: string[] })[];
  /** The score at which an article matches without a keyword set; null until two are judged relevant. */
  cutoff: number | null;
}

export interface Lesson {
  start: Vector;
  examples: Example[];
  /** A word for each stem. */
  words: Map<string, string>;
}

export interface Verdict {
  score: number;
  /** False for a near miss. */
  isFirm: boolean;
}

const PROFILE_STEMS = 400;
const LATTICE_STEMS = 40;
const IRRELEVANT_WEIGHT = 0.5;
const KEYWORD_SET_BONUS = 0.1;
export const TOO_FEW_MATCHES = 20;
const TOO_MANY_MATCHES = 200;

const USUAL: Strictness = { share: 0.75, fewestWords: 1 };
const WIDER: Strictness[] = [
  { share: 0.6, fewestWords: 1 },
  { share: 0.5, fewestWords: 1 },
];
const NARROWER: Strictness[] = [
  { share: 0.9, fewestWords: 1 },
  { share: 0.9, fewestWords: 2 },
  { share: 0.9, fewestWords: 3 },
];

/** Rocchio's formula, in which the starting words count for less with each relevant article. */
export function profileOf({ start, examples }: Pick<Lesson, 'start' | 'examples'>): Vector {
  const relevant = vectorsJudged(examples, true);
  const profile = addMean(new Map(), [start], 1 / (1 + relevant.length));
  addMean(profile, relevant, 1);
  addMean(profile, vectorsJudged(examples, false), -IRRELEVANT_WEIGHT);
  // However often they misled, the starting words must go on finding something to judge.
  for (const [stem, weight] of start) profile.set(stem, Math.max(profile.get(stem) ?? 0, weight / 20));
  return new Map([...profile].sort((a, b) => Math.abs(b[1]) - Math.abs(a[1])).slice(0, PROFILE_STEMS));
}

/** `candidates` are unjudged articles, on which it sees whether too much or too little would match. */
export function learnModel(lesson: Lesson & { candidates: Vector[] }): TopicModel {
  const { start, examples, words, candidates } = lesson;
  const profile = profileOf(lesson);
  const holders = countTerms(vectorsJudged(examples, true).map((vector) => vector.keys()));
  const recurring = heaviestStems(profile).filter((stem) => (holders.get(stem) ?? 0) > 1);
  const concepts = judgeConcepts(examples, tellingStems(recurring, words, LATTICE_STEMS));
  const matchCount = (sets: KeywordSet[]): number =>
    candidates.filter((vector) => sets.some(({ stems }) => hasAll(vector, stems))).length;

  let sets = chooseKeywordSets(concepts, examples, USUAL);
  const isNarrowing = matchCount(sets) > TOO_MANY_MATCHES;
  for (const strictness of isNarrowing ? NARROWER : WIDER) {
    const count = matchCount(sets);
    if (isNarrowing ? count <= TOO_MANY_MATCHES : count >= TOO_FEW_MATCHES) break;
    const next = chooseKeywordSets(concepts, examples, strictness);
    if (isNarrowing ? matchCount(next) >= TOO_FEW_MATCHES : matchCount(next) > count) sets = next;
  }
  if (sets.length === 0) sets = [startingSet([...start.keys()], examples)];
  return {
    profile: [...profile],
    keywordSets: sets.map((set) => ({ ...set, words: set.stems.map((stem) => words.get(stem) ?? stem) })),
    cutoff: cutoffOf(profile, examples),
  };
}

export function judgeWith({ profile, keywordSets, cutoff }: TopicModel): (vector: Vector) => Verdict {
  const weights = new Map(profile);
  return (vector) => {
    const likeness = dot(weights, vector);
    const hasSet = keywordSets.some(({ stems }) => hasAll(vector, stems));
    // A keyword in passing, in an article that is otherwise unlike the relevant ones, is not enough.
    const isFirm = cutoff === null ? hasSet : likeness >= (hasSet ? cutoff / 2 : cutoff);
    return { score: likeness * (hasSet ? 1 + KEYWORD_SET_BONUS : 1), isFirm: isFirm && likeness > 0 };
  };
}

/** What a typical relevant article would score had it not been judged, and so taught the profile its own words. */
function cutoffOf(profile: Vector, examples: Example[]): number | null {
  const relevant = vectorsJudged(examples, true);
  const scores = relevant.map((vector) => {
    let score = 0;
    for (const [stem, weight] of vector) {
      const learnt = profile.get(stem);
      if (learnt !== undefined) score += weight * (learnt - weight / relevant.length);
    }
    return score;
  });
  const median = scores.sort((a, b) => a - b)[scores.length >> 1] ?? 0;
  return relevant.length > 1 && median > 0 ? 0.75 * median : null;
}

function startingSet(stems: string[], examples: Example[]): KeywordSet {
  const judged = examples.filter(({ vector }) => hasAll(vector, stems));
  return { stems, judgedCount: judged.length, relevantCount: vectorsJudged(judged, true).length };
}

function vectorsJudged(examples: Example[], isRelevant: boolean): Vector[] {
  return examples.filter((example) => example.isRelevant === isRelevant).map(({ vector }) => vector);
}
