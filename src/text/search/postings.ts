// A posting says that a term is in an article. It takes six bytes, so that the database can join lists
// by concatenation: the article's entry number, and a code that holds all that BM25 needs to know.
import type { Frequency } from './index-terms.js';

export interface Postings {
  entries: Uint32Array;
  codes: Uint16Array;
}

export const POSTING_BYTES = 6;
export const NO_POSTINGS: Postings = { entries: new Uint32Array(), codes: new Uint16Array() };

// From the highest bit: the body's length on a log scale (6 bits), heading (3) and body frequency (7).
export const CODE_COUNT = 1 << 16;
const LENGTH_STEPS_PER_DOUBLING = 4;

export function toCode({ body, heading }: Frequency, length: number): number {
  const lengthStep = Math.round(Math.log2(length + 1) * LENGTH_STEPS_PER_DOUBLING);
  return (Math.min(lengthStep, 63) << 10) | (Math.min(heading, 7) << 7) | Math.min(body, 127);
}

export function fromCode(code: number): Frequency & { length: number } {
  const length = 2 ** ((code >> 10) / LENGTH_STEPS_PER_DOUBLING) - 1;
  return { length, heading: (code >> 7) & 7, body: code & 127 };
}

/** Returns the offset of the next posting. */
export function writePosting(bytes: Buffer, offset: number, entry: number, code: number): number {
  return bytes.writeUInt16LE(code, bytes.writeUInt32LE(entry, offset));
}

/** Stored postings, less those whose entry is not to be kept. */
export function filterPostings(bytes: Buffer, keep: (entry: number) => boolean): Buffer {
  const kept = Buffer.allocUnsafe(bytes.length);
  let end = 0;
  for (let offset = 0; offset < bytes.length; offset += POSTING_BYTES) {
    const entry = bytes.readUInt32LE(offset);
    if (keep(entry)) end = writePosting(kept, end, entry, bytes.readUInt16LE(offset + 4));
  }
  return kept.subarray(0, end);
}

/** The postings as they were when the index ended at this entry. */
export function postingsThrough({ entries, codes }: Postings, lastEntry: number): Postings {
  return {
    entries: entries.filter((entry) => entry <= lastEntry),
    codes: codes.filter((_, index) => (entries[index] ?? 0) <= lastEntry),
  };
}

/** `known`, which is complete up to the entry `through`, and the stored postings that come after it. */
export function extendPostings(known: Postings, through: number, bytes: Buffer): Postings {
  const added = filterPostings(bytes, (entry) => entry > through);
  if (added.length === 0) return known;
  const size = known.entries.length + added.length / POSTING_BYTES;
  const entries = new Uint32Array(size);
  const codes = new Uint16Array(size);
  entries.set(known.entries);
  codes.set(known.codes);
  for (let index = known.entries.length, offset = 0; index < size; index++, offset += POSTING_BYTES) {
    entries[index] = added.readUInt32LE(offset);
    codes[index] = added.readUInt16LE(offset + 4);
  }
  return { entries, codes };
}
