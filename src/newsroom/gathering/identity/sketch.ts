// A bottom-k sketch (Broder, 1997): the smallest hashes of a text's words or word pairs. It tells an edit from
// another text without the text itself, which is gone once an article is deleted.

const SKETCH_SIZE = 32;
const HASH_BYTES = 3;
const CHARACTERS_READ = 3000;
const FNV_PRIME = 0x01000193;

// By character code and not by a tokeniser, because every gathered item passes here.
function isSeparator(code: number): boolean {
  if (code < 0xc0) return !((code >= 97 && code <= 122) || (code >= 48 && code <= 57));
  return (code >= 0x2000 && code <= 0x206f) || code === 0x964;
}

function isIdeograph(code: number): boolean {
  return code >= 0x3000 && code <= 0x9fff;
}

function keepIfSmall(smallest: number[], hash: number): void {
  if (hash >= (smallest[SKETCH_SIZE - 1] ?? Infinity)) return;
  const place = smallest.findIndex((kept) => kept >= hash);
  if (place < 0) smallest.push(hash);
  else if (smallest[place] !== hash) smallest.splice(place, 0, hash);
  if (smallest.length > SKETCH_SIZE) smallest.pop();
}

export function sketchOf(text: string, unit: 'words' | 'pairs'): string {
  const lower = `${text.slice(0, CHARACTERS_READ).toLowerCase()} `;
  const smallest: number[] = [];
  let previous = 0;
  let word = 0;
  for (let index = 0; index < lower.length; index++) {
    const code = lower.charCodeAt(index);
    if (!isSeparator(code)) {
      word = Math.imul(word ^ code, FNV_PRIME);
      if (!isIdeograph(code)) continue;
    }
    if (word === 0) continue;
    const mixed = Math.imul(previous, 31) ^ word;
    keepIfSmall(smallest, Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8);
    if (unit === 'pairs') previous = word;
    word = 0;
  }
  const bytes = Buffer.allocUnsafe(smallest.length * HASH_BYTES);
  smallest.forEach((hash, index) => bytes.writeUIntBE(hash, index * HASH_BYTES, HASH_BYTES));
  return bytes.toString('base64');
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
