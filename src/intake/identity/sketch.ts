// A bottom-k sketch (Broder, 1997): the smallest hashes of a text's words or word pairs. It tells an edit from
// another text without the text itself, which is gone once an article is deleted.

export const SKETCH_SIZE = 32;
const HASH_BYTES = 3;
const CHARACTERS_READ = 3000;
const FNV_PRIME = 0x01000193;

// By character code and not by a tokeniser, because every gathered item passes here.
const [IN_WORD, SEPARATOR, IDEOGRAPH] = [0, 1, 2];
const KINDS = new Uint8Array(0x10000)
  .fill(SEPARATOR, 0, 0xc0)
  .fill(IN_WORD, 48, 58)
  .fill(IN_WORD, 97, 123)
  .fill(SEPARATOR, 0x964, 0x965)
  .fill(SEPARATOR, 0x2000, 0x2070)
  .fill(IDEOGRAPH, 0x3000, 0xa000);

/** Above every hash. */
const EMPTY = 2 ** (8 * HASH_BYTES);
// In rising order. One array serves every call, as making one costs more than a title's sketch.
const smallest = new Int32Array(SKETCH_SIZE);

function keepIfSmall(hash: number): void {
  if (hash >= (smallest[SKETCH_SIZE - 1] as number)) return;
  let place = 0;
  while ((smallest[place] as number) < hash) place++;
  if (smallest[place] === hash) return;
  for (let later = SKETCH_SIZE - 1; later > place; later--) smallest[later] = smallest[later - 1] as number;
  smallest[place] = hash;
}

export function sketchOf(text: string, unit: 'words' | 'pairs'): string {
  const lower = text.slice(0, CHARACTERS_READ).toLowerCase();
  const isOfPairs = unit === 'pairs';
  smallest.fill(EMPTY);
  let previous = 0;
  let word = 0;
  for (let index = 0; index <= lower.length; index++) {
    const code = index < lower.length ? lower.charCodeAt(index) : 0;
    const kind = KINDS[code];
    if (kind !== SEPARATOR) word = Math.imul(word ^ code, FNV_PRIME);
    if (kind === IN_WORD || word === 0) continue;
    const mixed = Math.imul(previous, 31) ^ word;
    keepIfSmall(Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8);
    if (isOfPairs) previous = word;
    word = 0;
  }
  const bytes = Buffer.allocUnsafe(SKETCH_SIZE * HASH_BYTES);
  let end = 0;
  for (const hash of smallest) if (hash !== EMPTY) end = bytes.writeUIntBE(hash, end, HASH_BYTES);
  return bytes.toString('base64', 0, end);
}

/** How many words or pairs the sketch holds: all of a short text's, and 32 of a longer one's. */
export function sketchSize(sketch: string): number {
  return sketch.length / 4;
}

/** The share of the shorter text that is also in the longer one, so that a teaser agrees with its full story. */
export function overlap(first: string, second: string): number {
  const a = Buffer.from(first, 'base64');
  const b = Buffer.from(second, 'base64');
  let [inA, inB, shared] = [0, 0, 0];
  while (inA < sketchSize(first) && inB < sketchSize(second)) {
    const order = a.readUIntBE(inA * HASH_BYTES, HASH_BYTES) - b.readUIntBE(inB * HASH_BYTES, HASH_BYTES);
    if (order === 0) shared++;
    if (order <= 0) inA++;
    if (order >= 0) inB++;
  }
  // Past the end of a full sketch nothing is known, so only the hashes before that point count.
  const isCutShort = inA === SKETCH_SIZE || inB === SKETCH_SIZE;
  const compared = isCutShort ? Math.min(inA, inB) : Math.min(sketchSize(first), sketchSize(second));
  return shared / Math.max(compared, isCutShort ? 3 : 1);
}
