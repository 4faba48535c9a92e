import type { Teaser } from '../../../text/listing/teasers.js';
import type { Visit } from '../../adapter.js';
import type { KnownAddress, LedgerEntry } from '../../ledger.js';
import { retryTime } from '../../pages/fetch-page.js';
import { pageKey } from './addresses.js';
import type { SitemapEntry } from './sitemaps.js';

/** What the link to a page says of it, from the least to the most like a story. */
const ROLES = ['listing', 'unknown', 'story'] as const;

export interface Target {
  url: string;
  role: (typeof ROLES)[number];
  /** The depth at which its own links are read. */
  depth: number;
  /** How many times "next page" was followed to get here. */
  turns?: number;
  teaser?: Teaser;
  news?: SitemapEntry['news'];
}

export interface Note {
  /** Absent once there is no reason ever to fetch the page again. */
  target?: Target;
  /** The start of the run that last read it. */
  readAt?: number;
  notBefore?: number;
  failures?: number;
  /** Readings in a row that found nothing new. */
  idle?: number;
}

export type Job = Note & { target: Target };

/** Past this, a page is tried again only while something links to it. */
const MAX_QUEUED_FAILURES = 5;
const IDLE_READINGS = 3;
const REST_MS = 6 * 3_600_000;

/** The pages that are still to be read, and what became of the others. It lives in the source's ledger. */
export class Frontier {
  private readonly now: number;

  constructor(private readonly visit: Visit) {
    this.now = visit.startedAt.getTime();
  }

  next(): Promise<Job | undefined> {
    return this.visit.ledger.takeNext<Job>(this.visit.startedAt);
  }

  async isNew(address: string): Promise<boolean> {
    const [known] = await this.visit.ledger.find([address]);
    return !known?.note;
  }

  /** Queues up to `room` targets that have never been seen, and says how many. */
  async addUnseen(targets: Target[], room: number): Promise<number> {
    const known = await this.visit.ledger.find(targets.map(({ url }) => url));
    const unseen = unseenAmong(targets, known).slice(0, room);
    await this.add(unseen);
    return unseen.length;
  }

  /** Queues the targets that are worth a request. Says which had never been seen, and how many are stored. */
  async add(found: Target[]): Promise<{ fresh: Target[]; stored: number }> {
    const best = new Map<string, Target>();
    for (const target of found) {
      const other = best.get(pageKey(target.url));
      if (!other || strengthOf(target) > strengthOf(other)) best.set(pageKey(target.url), target);
    }
    const targets = [...best.values()];
    const known = await this.visit.ledger.find<Note>(targets.map(({ url }) => url));
    const entries = targets.flatMap((target, at) => (known[at] && this.entryFor(target, known[at])) ?? []);
    await this.visit.ledger.save(entries);
    return { fresh: unseenAmong(targets, known), stored: known.filter(({ isStored }) => isStored).length };
  }

  /** For stories, kept or not, and for whatever is no page. */
  close(addresses: string[]): Promise<void> {
    return this.visit.ledger.save<Note>(addresses.map((address) => ({ address, note: {} })));
  }

  /** For a page that is read again whenever a later run finds a link to it. */
  setAside({ target, idle = 0 }: Job, hadNews: boolean): Promise<void> {
    const note: Note = { target, readAt: this.now, idle: hadNews ? 0 : idle + 1 };
    if (!hadNews && idle + 1 >= IDLE_READINGS && target.depth > 1) note.notBefore = this.now + REST_MS;
    return this.visit.ledger.save([{ address: target.url, note }]);
  }

  postpone({ target, failures = 0 }: Job, error: unknown): Promise<void> {
    const note = { target, failures: failures + 1, notBefore: retryTime(this.visit, failures + 1, error) };
    const queue = { rank: 1, dueAt: new Date(note.notBefore) };
    return this.visit.ledger.save([
      { address: target.url, note, queue: note.failures < MAX_QUEUED_FAILURES ? queue : undefined },
    ]);
  }

  private entryFor(
    found: Target,
    { note, isQueued, isStored }: KnownAddress<Note>,
  ): LedgerEntry<Note> | null {
    // A page that was split into blocks has items stored at its address, and is still read again.
    if (note ? !note.target : isStored) return null;
    if ((note?.notBefore ?? 0) > this.now) return null;
    const before = note?.target;
    const saysMore = !before || strengthOf(found) > strengthOf(before);
    const depth = Math.min(found.depth, before?.depth ?? Infinity);
    if (before && depth === before.depth) {
      const wasPassedOver = saysMore && before.role === 'listing';
      if (isQueued ? !saysMore : note.readAt === this.now && !wasPassedOver) return null;
    }
    const target = { ...(saysMore ? found : before), depth, turns: found.turns };
    const rank = target.role === 'story' && !note?.readAt ? 0 : 1;
    return { address: found.url, note: { ...note, target }, queue: { rank, dueAt: this.visit.startedAt } };
  }
}

function unseenAmong(targets: Target[], known: KnownAddress<unknown>[]): Target[] {
  return targets.filter((_, at) => !known[at]?.note && !known[at]?.isStored);
}

function strengthOf({ role, teaser }: Target): number {
  return ROLES.indexOf(role) * 2 + (teaser ? 1 : 0);
}
