import { countTerms, dot } from '../math/weights.js';
import { agglomerate, type Merge } from './agglomerate.js';
import { addMean, heaviestStems, tellingStems, weigh, type Collection, type Vector } from './vectors.js';

export type Similarity = 'COSINE' | 'DICE' | 'JACCARD';

export interface ClusterRequest extends Collection {
  texts: { id: string; counts: Vector }[];
  /** A word for each stem. */
  words: Map<string, string>;
  similarity: Similarity;
}

export interface Cluster {
  labels: string[];
  /** In the order in which the texts were given. */
  ids: string[];
  children: Cluster[];
}

const LEVELS = 3;
const MAX_BRANCHES = 8;
const LABELS = 3;
/** A merge is undone on a level if it is this near to the level's loosest, on the way to its tightest. */
const LOOSE_SHARE = 1 / 3;

/** The top level of a hierarchy. A level shares out all of its parent's texts. */
export function clusterTexts(request: ClusterRequest): Cluster[] {
  const { texts, words } = request;
  const vectors = texts.map(({ counts }) => weigh(counts, request));
  const vectorsOf = ({ members }: Merge): Vector[] => members.map((member) => vectors[member] as Vector);

  function describe(merges: Merge[], parent: Merge, level: number, used: string[]): Cluster[] {
    const background = addMean(new Map(), merges.length > 1 ? vectorsOf(parent) : [], -1);
    return merges.map((merge) => {
      const stems = distinctiveStems(vectorsOf(merge), background).filter((stem) => !used.includes(stem));
      const labels = tellingStems(stems, words, LABELS);
      const canSplit = level < LEVELS && merge.members.length > 3;
      return {
        labels: labels.map((stem) => words.get(stem) ?? stem),
        ids: merge.members.map((member) => texts[member]?.id ?? ''),
        children: canSplit ? describe(branchesOf(merge), merge, level + 1, [...used, ...labels]) : [],
      };
    });
  }

  const root = agglomerate(vectors.length, measure(vectors, request.similarity));
  return root ? describe(branchesOf(root), root, 1, []) : [];
}

/** Cosine compares weights; Dice and Jaccard compare the sets of stems. */
function measure(vectors: Vector[], similarity: Similarity): (a: number, b: number) => number {
  const compared = similarity === 'COSINE' ? vectors : vectors.map((vector) => countTerms([vector.keys()]));
  return (a, b) => {
    const [first, second] = [compared[a] as Vector, compared[b] as Vector];
    const shared = dot(first, second);
    if (similarity === 'COSINE' || shared === 0) return shared;
    const sizes = first.size + second.size;
    return similarity === 'DICE' ? (2 * shared) / sizes : shared / (sizes - shared);
  };
}

/** Undoes the loosest merges, so that a level has several branches and not just two. Largest first. */
function branchesOf(root: Merge): Merge[] {
  const ceiling = root.similarity + LOOSE_SHARE * (tightest(root) - root.similarity);
  let branches = [root];
  while (branches.length < MAX_BRANCHES) {
    const [loosest] = branches
      .filter(({ parts, similarity }) => parts.length > 0 && similarity <= ceiling)
      .sort((a, b) => a.similarity - b.similarity);
    if (!loosest) break;
    branches = branches.flatMap((branch) => (branch === loosest ? branch.parts : [branch]));
  }
  return branches.sort((a, b) => b.members.length - a.members.length);
}

function tightest({ parts, similarity }: Merge): number {
  return Math.max(similarity, ...parts.filter((part) => part.parts.length > 0).map(tightest));
}

/** What weighs more here than in the parent, favouring what many of the members have. */
function distinctiveStems(members: Vector[], background: Vector): string[] {
  const holders = countTerms(members.map((member) => member.keys()));
  const scores = addMean(new Map(), members, 1);
  for (const [stem, weight] of scores) {
    scores.set(stem, (weight + (background.get(stem) ?? 0)) * (holders.get(stem) ?? 0));
  }
  return heaviestStems(scores);
}
