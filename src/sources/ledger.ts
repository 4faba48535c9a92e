export interface LedgerEntry<Note> {
  /** Compared as gathering compares links: without scheme, `www.`, last slash and tracking parameters. */
  address: string;
  /** Plain JSON. It is not encrypted, so it must hold no secret. */
  note: Note;
  /** Puts it in the queue, for runs that start at `dueAt` or later. Lower ranks go first. */
  queue?: { rank: number; dueAt: Date };
}

export interface KnownAddress<Note> {
  note?: Note;
  isQueued: boolean;
  /** Whether the source has brought an item from there, even one that has been deleted since. */
  isStored: boolean;
}

/**
 * A source's notes on single addresses, and its queue of them. Unlike `memory`, it is written at once and is never
 * loaded whole. A note is dropped when the source's settings change, or when nothing has asked for it in 90 days.
 */
export interface Ledger {
  /** One answer for each address, in order. */
  find<Note>(addresses: string[]): Promise<KnownAddress<Note>[]>;
  save<Note>(entries: LedgerEntry<Note>[]): Promise<void>;
  /**
   * The note at the head of the queue. It moves to the back of its rank, and stays there until it is saved without
   * `queue`. If the process dies after this call, the source is run again without waiting for its schedule.
   */
  takeNext<Note>(startedAt: Date): Promise<Note | undefined>;
}
