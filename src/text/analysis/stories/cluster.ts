import { addWeight, byWeight, heaviest } from '../../math/weights.js';
import { leastLikeness, likeness } from './likeness.js';
import { combineProfiles, type Profile } from './profile.js';
import { shareTemplate } from './templates.js';

/** A stored story, or a report that begins as a story of its own. */
export interface Cluster {
  /** Null until it is stored. */
  storyId: string | null;
  profile: Profile;
  absorbedBy?: Cluster;
}

export interface Arrival {
  cluster: Cluster;
  keyTerms: number[];
  /** The stored stories that it is compared with. */
  stored: Cluster[];
}

export const STORIES_PER_TERM = 12;
const KEY_TERMS = 12;
const CANDIDATES = 8;
/** Clear cases go first, so that a doubtful report meets stories that have taken shape. */
const STRICTNESS_BY_ROUND = [2, 1.5, 1];

/** The terms under which a report's story is indexed, and by which the report looks for one. */
export function keyTermsOf(profile: Profile): number[] {
  return [...heaviest(profile.terms, KEY_TERMS).keys()];
}

/** The few that have the most of a report's key terms; a term that many have counts for less. */
export function shortlist<Story>(
  { cluster, keyTerms }: Pick<Arrival, 'cluster' | 'keyTerms'>,
  storiesWith: (term: number) => readonly Story[],
): Story[] {
  const votes = new Map<Story, number>();
  for (const term of keyTerms) {
    const stories = storiesWith(term);
    const vote = (cluster.profile.terms.get(term) ?? 0) / Math.sqrt(stories.length);
    for (const story of stories) addWeight(votes, story, vote);
  }
  return byWeight(votes)
    .slice(0, CANDIDATES)
    .map(([story]) => story);
}

/** Joins the arrivals to one another and to stored stories, and stories that they show to be one. */
export function clusterArrivals(arrivals: readonly Arrival[]): void {
  const byTerm = new Map<number, Cluster[]>();
  const latestWith = (term: number): Cluster[] =>
    [...new Set(byTerm.get(term)?.map(leaderOf))].slice(-STORIES_PER_TERM);
  const candidates = new Map<Arrival, Cluster[]>();
  for (const strictness of STRICTNESS_BY_ROUND) {
    for (const arrival of arrivals) {
      if (!candidates.has(arrival)) {
        candidates.set(arrival, [...arrival.stored, ...shortlist(arrival, latestWith)]);
        for (const term of arrival.keyTerms) byTerm.set(term, [...latestWith(term), arrival.cluster]);
      }
      joinBest(leaderOf(arrival.cluster), candidates.get(arrival) ?? [], strictness);
    }
  }
}

export function leaderOf(cluster: Cluster): Cluster {
  let leader = cluster;
  while (leader.absorbedBy) leader = leader.absorbedBy;
  return leader;
}

function joinBest(own: Cluster, candidates: Cluster[], strictness: number): void {
  let best: Cluster | null = null;
  let bestMargin = 0;
  for (const other of new Set(candidates.map(leaderOf))) {
    if (other === own) continue;
    const margin =
      likeness(own.profile, other.profile) / strictness - leastLikeness(own.profile, other.profile);
    if (margin <= bestMargin) continue;
    const isLone = own.profile.reports === 1 || other.profile.reports === 1;
    if (isLone && shareTemplate(own.profile.opening, other.profile.opening)) continue;
    [best, bestMargin] = [other, margin];
  }
  if (!best) return;
  const [kept, absorbed] = outranks(own, best) ? [own, best] : [best, own];
  kept.profile = combineProfiles(kept.profile, absorbed.profile);
  absorbed.absorbedBy = kept;
}

/** A stored story keeps its id, and of two the larger, so that the fewest articles move. */
function outranks(one: Cluster, other: Cluster): boolean {
  if ((one.storyId === null) !== (other.storyId === null)) return one.storyId !== null;
  return one.profile.reports > other.profile.reports;
}
