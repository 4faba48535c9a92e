export { fingerprintsOf, shinglesOf } from './fingerprints.js';
export { isCopy } from './is-copy.js';
export { findOverlaps, type Overlap, type Uniqueness } from './overlaps.js';
export { encodeWords, type Signature, type WordCodes } from './word-codes.js';
