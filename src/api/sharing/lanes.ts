// Each client's work waits in lanes of its own, so that it stands behind its own work and not before other people's.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache/raw';
import pLimit, { type LimitFunction } from 'p-limit';

/** Every request starts as `plain`. One of a high price goes on as `costly`, and an image as `files`. */
export type RequestLaneKind = 'plain' | 'costly' | 'files';
export type LaneKind = RequestLaneKind | 'live';

/** How many requests, and how many statements, a client may have under way. */
const WIDTHS = {
  plain: { anybody: 3, trusted: 64 },
  costly: { anybody: 1, trusted: 8 },
  files: { anybody: 2, trusted: 16 },
  live: { anybody: 1, trusted: 1 },
};
const MAX_WAITING = { anybody: 1000, trusted: 20_000 };
const MAX_LANES = 50_000;
/** Half of the pool, so that plain reads, jobs and the readiness check always find a connection. */
const COSTLY_STATEMENTS = 6;

/** Work may keep all others waiting for this long at a stretch. What goes beyond it is a stall. */
const FREE_STRETCH_MS = { plain: 4, other: 8 };
/** Each millisecond of stall earns this much rest, so that a client holds up under 1% of other people's requests. */
const REST_PER_STALL = 200;
/** Stalls that are forgiven at first: a cold start or a rare large query is nobody's fault. */
const FORGIVEN_STALL_MS = 500;
const LONGEST_REST_MS = 10 * 60_000;
/** With nobody else about for this long, a stall harms nobody. */
const COMPANY_MS = 1000;
/** Costly work waits for plain requests before each step, but must go on also when they never stop. */
const GIVING_WAY_MS = 10;
/** A plain request that has taken longer is waiting for something else, such as its own slow client. */
const URGENT_MS = 50;

export class Lane {
  isTrusted = false;
  private readonly requests: LimitFunction;
  private readonly statements: LimitFunction;
  private debtEndsAt = -Infinity;

  constructor(
    readonly kind: LaneKind,
    private readonly ofAllClients: LimitFunction | undefined,
  ) {
    this.requests = pLimit(WIDTHS[kind].anybody);
    this.statements = pLimit(WIDTHS[kind].anybody);
  }

  /** For staff, and for a site's own server, which stands for many people: a wide lane, and no rests. */
  trust(): void {
    if (this.isTrusted) return;
    this.isTrusted = true;
    this.requests.concurrency = this.statements.concurrency = WIDTHS[this.kind].trusted;
  }

  get isFull(): boolean {
    return this.requests.pendingCount >= (this.isTrusted ? MAX_WAITING.trusted : MAX_WAITING.anybody);
  }

  /** Waits for room, and gives the function that frees it again. */
  enter(): Promise<() => void> {
    return new Promise((entered) => void this.requests(() => new Promise<void>(entered)));
  }

  /** Few of a client's statements wait in the common queue, so clients take turns there. */
  runStatement<Result>(work: () => Promise<Result>, before?: () => Promise<void>): Promise<Result> {
    return this.statements(async () => {
      if (before) await before();
      return this.ofAllClients ? this.ofAllClients(work) : work();
    });
  }

  noteStall(milliseconds: number): void {
    const now = performance.now();
    const debtEndsAt = Math.max(this.debtEndsAt, now) + milliseconds * REST_PER_STALL;
    this.debtEndsAt = Math.min(debtEndsAt, now + LONGEST_REST_MS);
  }

  /** How long the client must wait before its next request. */
  restMs(): number {
    if (this.isTrusted) return 0;
    return Math.max(this.debtEndsAt - FORGIVEN_STALL_MS * REST_PER_STALL - performance.now(), 0);
  }
}

interface Visit {
  network: string;
  at: number;
}

/** One server's lanes. */
export class Lanes {
  private readonly lanes = new LRUCache<string, Lane>({ max: MAX_LANES });
  private readonly ofAllClients: Partial<Record<LaneKind, LimitFunction>>;
  private readonly plainRequests = new Set<Visit>();
  private readonly oneInEachTurn = pLimit(1);
  private lastVisit: Visit = { network: '', at: -Infinity };
  private lastOtherVisitAt = -Infinity;

  constructor({ isEmbedded }: { isEmbedded: boolean }) {
    // The embedded database runs one statement at a time, and a second would only stand before plain reads.
    this.ofAllClients = { costly: pLimit(isEmbedded ? 1 : COSTLY_STATEMENTS), live: pLimit(1) };
  }

  of(client: string, kind: LaneKind): Lane {
    const key = `${kind} ${client}`;
    let lane = this.lanes.get(key);
    if (!lane) this.lanes.set(key, (lane = new Lane(kind, this.ofAllClients[kind])));
    return lane;
  }

  noteVisit(network: string): void {
    if (network !== this.lastVisit.network) this.lastOtherVisitAt = this.lastVisit.at;
    this.lastVisit = { network, at: performance.now() };
  }

  /** Returns the function to call when the request has been answered, or turns out to be costly. */
  startPlainRequest(network: string): () => void {
    const request = { network, at: performance.now() };
    this.plainRequests.add(request);
    return () => this.plainRequests.delete(request);
  }

  /** Returns when no other network's plain request is under way, and no sooner than the event loop's next turn. */
  async giveWay(network: string): Promise<void> {
    await this.oneInEachTurn(nextTurn);
    const start = performance.now();
    const goesFirst = (request: Visit): boolean =>
      request.network !== network && request.at > start - URGENT_MS;
    while ([...this.plainRequests].some(goesFirst) && performance.now() < start + GIVING_WAY_MS) {
      await sleep(1);
    }
  }

  /** Work from this network has just kept everything else waiting for so long. */
  noteBlocking(lane: Lane, network: string, milliseconds: number): void {
    const stallMs = milliseconds - FREE_STRETCH_MS[lane.kind === 'plain' ? 'plain' : 'other'];
    if (stallMs <= 0) return;
    const otherVisitAt = network === this.lastVisit.network ? this.lastOtherVisitAt : this.lastVisit.at;
    const hasCompany = otherVisitAt > performance.now() - milliseconds - COMPANY_MS;
    if (hasCompany) lane.noteStall(stallMs);
  }
}
