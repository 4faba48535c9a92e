import type { RawPublication } from '../publication.js';

/** A file that can be read from its start any number of times. */
export interface ImportFile {
  name: string;
  open(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export const DATE_ORDERS = ['DMY', 'MDY'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** Why a row must not be shown to the public. `UNSTATED` is for an export of Gleaner's that does not say. */
export type Restriction = 'UNPUBLISHED' | 'PRIVATE' | 'PASSWORD' | 'PAID' | 'NOT_CONTENT' | 'UNSTATED';

export interface ArticleRow {
  /** Where the row begins; in a feed, the entry's number. */
  line: number;
  publication: RawPublication;
  /** What a person chose, each as a path of names from the top of the tree. Absent when nobody did. */
  categories?: string[][];
  /** The article that the row says it was exported from. */
  exportedFrom?: { id: string; createdAt: string };
  restriction?: Restriction;
}

export interface ListedFeed {
  title: string | null;
  url: string;
  /** Each a path of folder names. */
  categories: string[][];
}

export interface ListedFeedRow {
  line: number;
  feed: ListedFeed;
  restriction?: Restriction;
}

export interface BadRow {
  line: number;
  problem: string;
}

export type FileRow = ArticleRow | ListedFeedRow | BadRow;
