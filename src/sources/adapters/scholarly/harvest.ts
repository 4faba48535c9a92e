import { createHash } from 'node:crypto';
import type { ReadDocument, Visit } from '../../adapter.js';
import type { Page } from './client.js';
import type { Work } from './results.js';

/** A reply, with those of its works that the run wants. */
export interface Batch extends ReadDocument {
  works: Work[];
}

export interface Position {
  /** The number of results so far. */
  offset: number;
  /** Counts from 1. */
  page: number;
  size: number;
  /** From the page before. */
  cursor: string | undefined;
  /** The first day to ask for, as 2024-03-31. Undefined until a run has come to its end. */
  since: string | undefined;
}

export interface Listing {
  pageSize: number;
  /** How many results of one search can be reached. */
  depth: number;
  /** How late a work may appear after the date by which the service filters. Absent if it cannot filter. */
  overlapDays?: number;
  /** Wanted from its very start, with each run going on from the cursor where the last one stopped. */
  isArchive?: boolean;
  fetchPage(position: Position): Promise<Page>;
}

type HarvestVisit = Visit<{ maxItems: number; sort?: string }>;

const DAY_MS = 86_400_000;
const MAX_REMEMBERED = 100_000;

function fingerprintOf({ externalId, url, title, version }: Work): string {
  const identity = `${externalId ?? url ?? title} ${version ?? ''}`;
  return createHash('sha256').update(identity).digest('base64url').slice(0, 9);
}

export function readList(remembered: unknown): string[] {
  return typeof remembered === 'string' && remembered !== '' ? remembered.split(' ') : [];
}

/** One run's way down a list of results. */
class Walk {
  /** Of the works that earlier runs passed on. */
  readonly known: Set<string>;
  /** Of the works that this run has come past, known or new. */
  readonly met = new Set<string>();
  /** Why it ended: only after `end` has nothing been left behind. */
  stop?: 'end' | 'break';
  /** Whether the service has more results than it lets anybody reach. */
  isTooDeep = false;
  private isPastFloor = false;
  private room: number;

  constructor(
    private readonly visit: HarvestVisit,
    readonly depth: number,
  ) {
    this.known = new Set(readList(visit.memory.known));
    this.room = visit.config.maxItems;
  }

  /** Of the last run's year or the one before. Works of one year come in no order, so the floor may hide new ones. */
  private isRecent({ publishedAt }: Work): boolean {
    const lastRun = new Date(String(this.visit.memory.since));
    return (publishedAt?.getUTCFullYear() ?? 0) >= lastRun.getUTCFullYear() - 1;
  }

  takeNew(page: Page, offset: number): Work[] {
    const metBefore = this.met.size;
    const fresh: Work[] = [];
    for (const work of page.items.slice(0, this.depth - offset)) {
      const fingerprint = fingerprintOf(work);
      if (this.met.has(fingerprint)) continue;
      if (this.isPastFloor && !this.isRecent(work)) {
        this.stop = 'end';
        return fresh;
      }
      if (this.known.has(fingerprint)) this.visit.unchangedItems = (this.visit.unchangedItems ?? 0) + 1;
      else if (fresh.length < this.room) fresh.push(work);
      else this.stop = 'break';
      if (this.stop) return fresh;
      this.met.add(fingerprint);
      this.isPastFloor ||= fingerprint === this.visit.memory.floor;
    }
    this.room -= fresh.length;
    const reached = offset + page.items.length;
    // A page with nothing but repeats comes from a service that has stopped paging.
    const isStuck = this.met.size === metBefore && (page.isLast === undefined || page.items.length > 0);
    const promisesMore = page.total !== undefined || page.isLast === false;
    const isLast = page.isLast ?? reached >= (page.total ?? Infinity);
    this.isTooDeep = reached >= this.depth && (page.total === undefined ? !isLast : page.total > this.depth);
    if (reached >= this.depth || isLast) this.stop = 'end';
    else if (isStuck) this.stop = promisesMore ? 'break' : 'end';
    else if (this.room === 0) this.stop = 'break';
    return fresh;
  }
}

/**
 * Yields up to `maxItems` works that no earlier run has. The first run takes the top of the list. Later runs ask
 * for what is dated since, and that date moves on only when a run has reached the end of the list.
 */
export async function* harvest(visit: HarvestVisit, listing: Listing): AsyncIterable<Batch> {
  const { memory, config, startedAt } = visit;
  const isFirst = memory.since === undefined && !listing.isArchive;
  const walk = new Walk(visit, isFirst ? config.maxItems : listing.depth);
  const size = Math.min(listing.pageSize, walk.depth);
  const since = memory.since?.toString();
  const isResumed = memory.cursor !== undefined;
  let cursor = memory.cursor?.toString();
  let listedAt = isResumed ? Number(memory.listedAt) : undefined;

  for (let offset = 0, number = 1; !walk.stop; number += 1) {
    const page = await listing.fetchPage({ offset, page: number, size, cursor, since });
    // The best matches tell nothing of how far the service's index has got.
    const asOf = config.sort === 'relevance' ? undefined : page.asOf;
    listedAt ??= Math.min(startedAt.getTime(), asOf?.getTime() ?? Infinity);
    const works = walk.takeNew(page, offset);
    if (works.length > 0) yield { ...page.document, works };
    if (walk.isTooDeep && !isFirst) {
      const reason =
        `Only the first ${walk.depth} results since ${since} can be reached, and the rest were missed. ` +
        'Narrow the query, or run it more often.';
      yield { ...page.document, works: [], parsed: { items: [], failed: [{ url: visit.url, reason }] } };
    }
    offset += page.items.length;
    if (!walk.stop) cursor = page.cursor;
  }

  // After a whole list, what was not on it lies before the next one too.
  const kept = walk.stop === 'end' && !isResumed ? walk.met : new Set([...walk.known, ...walk.met]);
  memory.known = [...kept].slice(-MAX_REMEMBERED).join(' ');
  if (walk.stop === 'break') {
    if (listing.isArchive) Object.assign(memory, { cursor, listedAt });
    return;
  }
  const nextSince = new Date(Number(listedAt) - (listing.overlapDays ?? 0) * DAY_MS);
  Object.assign(memory, {
    since: nextSince.toISOString().slice(0, 10),
    cursor: undefined,
    listedAt: undefined,
  });
  // With no date to filter by, the first run's last work marks where the back catalogue begins.
  const isCut = isFirst && walk.met.size >= config.maxItems;
  if (listing.overlapDays === undefined && isCut) memory.floor = [...walk.met].at(-1);
}
