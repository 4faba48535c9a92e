import type { WordCodes } from '../../text/analysis/index.js';

/** Little-endian whatever the processor, so that a database can move between machines. */
export function toBytes(words: WordCodes): Buffer {
  const bytes = Buffer.allocUnsafe(words.byteLength);
  words.forEach((code, index) => bytes.writeInt32LE(code, index * 4));
  return bytes;
}

export function fromBytes(bytes: Buffer): WordCodes {
  return new Int32Array(bytes.length / 4).map((_, index) => bytes.readInt32LE(index * 4));
}
