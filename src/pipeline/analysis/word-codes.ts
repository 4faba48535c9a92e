import type { WordCodes } from '../../text/analysis/index.js';

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Little-endian whatever the processor, so that a database can move between machines. */
export function toBytes(words: WordCodes): Buffer {
  const bytes = Buffer.allocUnsafe(words.byteLength);
  const view = viewOf(bytes);
  for (let index = 0; index < words.length; index++) view.setInt32(index * 4, words[index] ?? 0, true);
  return bytes;
}

export function fromBytes(bytes: Buffer): WordCodes {
  const words = new Int32Array(bytes.length / 4);
  const view = viewOf(bytes);
  for (let index = 0; index < words.length; index++) words[index] = view.getInt32(index * 4, true);
  return words;
}
