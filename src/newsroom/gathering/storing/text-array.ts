const TEXT_TYPE_ID = 25;

/**
 * A `text[]` parameter in PostgreSQL's binary form (`array_recv`), which `pg` sends as it is. Bodies are most of what
 * is stored, and this way neither side escapes or parses them.
 */
export function binaryTextArray(texts: string[]): Buffer {
  // Dimensions, whether there are nulls, the element type, the length and the first index.
  const header = [1, 0, TEXT_TYPE_ID, texts.length, 1];
  const size = texts.reduce((sum, text) => sum + 4 + Buffer.byteLength(text), header.length * 4);
  const bytes = Buffer.allocUnsafe(size);
  let offset = 0;
  for (const field of header) offset = bytes.writeInt32BE(field, offset);
  for (const text of texts) {
    const length = bytes.write(text, offset + 4);
    offset = bytes.writeInt32BE(length, offset) + length;
  }
  return bytes;
}
