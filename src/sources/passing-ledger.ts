import { canonicalUrl } from '../text/html/canonical-url.js';
import type { KnownAddress, Ledger, LedgerEntry } from './ledger.js';

/** For a visit that stores nothing. */
export class PassingLedger implements Ledger {
  private readonly entries = new Map<string, LedgerEntry<unknown>>();

  async find<Note>(addresses: string[]): Promise<KnownAddress<Note>[]> {
    return addresses.map((address) => {
      const entry = this.entries.get(canonicalUrl(address).page);
      return { note: entry?.note as Note | undefined, isQueued: Boolean(entry?.queue), isStored: false };
    });
  }

  async save<Note>(entries: LedgerEntry<Note>[]): Promise<void> {
    for (const entry of entries) this.entries.set(canonicalUrl(entry.address).page, entry);
  }

  async takeNext<Note>(startedAt: Date): Promise<Note | undefined> {
    const due = [...this.entries.values()].filter(({ queue }) => queue && queue.dueAt <= startedAt);
    return due.sort((a, b) => (a.queue?.rank ?? 0) - (b.queue?.rank ?? 0))[0]?.note as Note | undefined;
  }
}
