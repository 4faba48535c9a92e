import type { RawPublication } from '../publication.js';

/** A file that can be read from its start any number of times. */
export interface ImportFile {
  name: string;
  open(): AsyncIterable<Uint8Array>;
}

export type DateOrder = 'DMY' | 'MDY';

export interface ArticleRow {
  line: number;
  publication: RawPublication;
  /** What a person chose, each as a path of names from the top of the tree. Absent when nobody did. */
  categories?: string[][];
}

export interface BadRow {
  line: number;
  problem: string;
}

export type FileRow = ArticleRow | BadRow;
