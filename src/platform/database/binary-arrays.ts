// Array parameters in PostgreSQL's binary form (`array_recv`), which `pg` sends as they are. For large ones: this way
// neither side escapes or parses them. The statement must cast each to exactly its type.
const TYPE_IDS = { bytea: 17, integer: 23, text: 25 };

function binaryArray<Value>(
  typeId: number,
  values: readonly Value[],
  sizeOf: (value: Value) => number,
  write: (bytes: Buffer, value: Value, offset: number) => number,
): Buffer {
  // Dimensions, whether there are nulls, the element type, the length and the first index.
  const header = [1, 0, typeId, values.length, 1];
  const bytes = Buffer.allocUnsafe(values.reduce((sum, value) => sum + 4 + sizeOf(value), header.length * 4));
  let offset = 0;
  for (const field of header) offset = bytes.writeInt32BE(field, offset);
  for (const value of values) {
    const size = write(bytes, value, offset + 4);
    offset = bytes.writeInt32BE(size, offset) + size;
  }
  return bytes;
}

export function binaryTextArray(texts: readonly string[]): Buffer {
  return binaryArray(TYPE_IDS.text, texts, Buffer.byteLength, (bytes, text, at) => bytes.write(text, at));
}

export function binaryByteaArray(values: readonly Buffer[]): Buffer {
  return binaryArray(
    TYPE_IDS.bytea,
    values,
    (value) => value.length,
    (bytes, value, at) => value.copy(bytes, at),
  );
}

export function binaryIntArray(numbers: readonly number[]): Buffer {
  return binaryArray(
    TYPE_IDS.integer,
    numbers,
    () => 4,
    (bytes, number, at) => bytes.writeInt32BE(number, at) - at,
  );
}
