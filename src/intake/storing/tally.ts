import { shorten } from './validate.js';

export interface SkippedItem {
  kind: 'REJECTED' | 'DUPLICATE';
  title: string;
  url: string | null;
  reason: string;
}

const MAX_REASONS_PER_KIND = 50;

/** What became of the items. Each one found is stored, updated, unchanged, repeated or rejected. */
export class Tally {
  found = 0;
  updated = 0;
  unchanged = 0;
  /** Listed twice, or already stored from another source. */
  repeated = 0;
  rejected = 0;
  readonly storedIds: string[] = [];
  /** The articles that the pipeline has work for. */
  readonly changedIds: string[] = [];
  /** The articles made earlier from items that have come again unchanged. */
  readonly knownIds: string[] = [];
  /** Items that had not been seen from this source, whether or not they made an article. */
  firstSeen = 0;
  readonly skipped: SkippedItem[] = [];

  skip(kind: SkippedItem['kind'], item: { title: string; url: string | null }, reason: string): void {
    const count = kind === 'REJECTED' ? ++this.rejected : ++this.repeated;
    if (count > MAX_REASONS_PER_KIND) return;
    this.skipped.push({
      kind,
      title: shorten(item.title, 200),
      url: item.url && shorten(item.url, 500),
      reason,
    });
  }
}
