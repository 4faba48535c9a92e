// Who gets which digest. Work is dealt in rounds: in round n, authors with fewer than n open digests take one
// each, best rating first. Within a round this is bipartite matching by augmenting paths, so a generalist is not
// spent on a digest that a specialist could take while another digest has nobody else.

/** An author is a newcomer until they have been given this many digests. */
const NEWCOMER_ASSIGNMENTS = 3;
/** How many digests an idle newcomer sees go to others before it is a newcomer's turn. */
export const NEWCOMER_PATIENCE = 3;

export interface Candidate {
  id: string;
  rating: number;
  capacity: number;
  /** None means any. */
  categoryIds: string[];
  openAssignments: number;
  assignmentsEver: number;
  timesPassedOver: number;
}

export interface WaitingDigest {
  id: string;
  /** Its subject and that category's ancestors; empty when it has none. */
  subjectLineageIds: string[];
  formerAuthorIds: string[];
}

/** `FIT`: another author would have had it, but was needed for a digest with fewer takers. */
export type Grounds = 'RATING' | 'NEWCOMER' | 'FIT';

export interface Share {
  digest: WaitingDigest;
  author: Candidate;
  grounds: Grounds;
}

interface Desk {
  author: Candidate;
  taken: Map<WaitingDigest, Grounds>;
  timesPassedOver: number;
}

/** A digest in search of a desk. One that leaves the desk `from` does so to make room for `makesRoomFor`. */
interface Move {
  digest: WaitingDigest;
  from?: Desk;
  makesRoomFor?: Move;
}

/** `digests` come most pressing first, and so do the shares. `timesPassedOver` is to be kept for the next call. */
export function shareOut(
  digests: WaitingDigest[],
  authors: Candidate[],
): { shares: Share[]; timesPassedOver: Map<string, number> } {
  const desks: Desk[] = authors
    .toSorted((a, b) => b.rating - a.rating || a.assignmentsEver - b.assignmentsEver)
    .map((author) => ({ author, taken: new Map(), timesPassedOver: author.timesPassedOver }));
  const rounds = authors.reduce((most, author) => Math.max(most, author.capacity), 0);
  let waiting = digests;
  for (let round = 1; round <= rounds && waiting.length > 0; round++) {
    waiting = dealRound(waiting, desks, round);
  }

  const shares = new Map<WaitingDigest, Share>();
  for (const { author, taken } of desks) {
    for (const [digest, grounds] of taken) shares.set(digest, { digest, author, grounds });
  }
  return {
    shares: digests.flatMap((digest) => shares.get(digest) ?? []),
    timesPassedOver: new Map(desks.map((desk) => [desk.author.id, desk.timesPassedOver])),
  };
}

/** Returns the digests that are left. */
function dealRound(digests: WaitingDigest[], desks: Desk[], round: number): WaitingDigest[] {
  const free = new Set(desks.filter((desk) => loadOf(desk) < Math.min(round, desk.author.capacity)));
  // A desk that one search could not relieve stays so for the round, which keeps a long backlog cheap.
  const reachable = new Set(desks);
  const left: WaitingDigest[] = [];
  for (const digest of digests) {
    const newcomers = [...free].filter((desk) => isIdleNewcomer(desk) && suits(desk.author, digest));
    const [dueNewcomer] = newcomers
      .filter((desk) => desk.timesPassedOver >= NEWCOMER_PATIENCE)
      .sort((a, b) => a.author.assignmentsEver - b.author.assignmentsEver);
    dueNewcomer?.taken.set(digest, 'NEWCOMER');
    const filled = dueNewcomer ?? (free.size > 0 ? place(digest, reachable, free) : null);
    if (!filled) {
      left.push(digest);
      continue;
    }
    // All newcomers start waiting afresh after a turn, or many of them would crowd out the best authors.
    for (const desk of newcomers) desk.timesPassedOver = dueNewcomer ? 0 : desk.timesPassedOver + 1;
    filled.timesPassedOver = 0;
    free.delete(filled);
  }
  return left;
}

/** Gives the digest a desk, moving as few others as it can. Returns the desk whose load has grown. */
function place(digest: WaitingDigest, reachable: Set<Desk>, free: Set<Desk>): Desk | null {
  const searched = new Set<Desk>();
  const moves: Move[] = [{ digest }];
  for (const move of moves) {
    for (const desk of reachable) {
      if (searched.has(desk) || !suits(desk.author, move.digest)) continue;
      if (free.has(desk)) {
        carryOut(move, desk);
        return desk;
      }
      searched.add(desk);
      for (const held of desk.taken.keys()) moves.push({ digest: held, from: desk, makesRoomFor: move });
    }
  }
  for (const desk of searched) reachable.delete(desk);
  return null;
}

function carryOut(last: Move, freeDesk: Desk): void {
  let to: Desk | undefined = freeDesk;
  for (let move: Move | undefined = last; move && to; move = move.makesRoomFor) {
    move.from?.taken.delete(move.digest);
    to.taken.set(move.digest, move.from ? 'FIT' : 'RATING');
    to = move.from;
  }
}

function suits(author: Candidate, digest: WaitingDigest): boolean {
  if (digest.formerAuthorIds.includes(author.id)) return false;
  return (
    author.categoryIds.length === 0 || digest.subjectLineageIds.some((id) => author.categoryIds.includes(id))
  );
}

function loadOf(desk: Desk): number {
  return desk.author.openAssignments + desk.taken.size;
}

function isIdleNewcomer(desk: Desk): boolean {
  return loadOf(desk) === 0 && desk.author.assignmentsEver < NEWCOMER_ASSIGNMENTS;
}
