import {
  findEntities,
  Gazetteer,
  spellingsLike,
  type GazetteerEntry,
  type Mention,
} from '../entities/index.js';
import { encodeWords } from './copies/index.js';
import { readPassage, type Batch } from './passage.js';
import { cachedByStamp, type Stamped } from './stamped.js';

/** The newsroom's gazetteer as JSON in shared memory, which crosses to a thread without being copied. */
export interface PackedGazetteer extends Stamped {
  bytes: SharedArrayBuffer;
}

export function packGazetteer(stamp: string, entries: GazetteerEntry[]): PackedGazetteer {
  const json = JSON.stringify(entries);
  const bytes = new SharedArrayBuffer(Buffer.byteLength(json));
  Buffer.from(bytes).write(json);
  return { stamp, bytes };
}

export const unpackGazetteer = cachedByStamp(
  ({ bytes }: PackedGazetteer) =>
    new Gazetteer(JSON.parse(Buffer.from(bytes).toString()) as GazetteerEntry[]),
);

/** Word codes, one of which is in every text that has the name in any form: those of its longest word. */
export function codesOfName(name: string): number[] {
  const [longest] = readPassage(name).tokens.sort((one, other) => other.norm.length - one.norm.length);
  return longest ? [...encodeWords(readPassage(spellingsLike(longest).join(' ')))] : [];
}

/** The entity step alone, for when only the gazetteer has changed. */
export function annotateTexts({ items, settings }: Batch<PackedGazetteer>): Mention[][][] {
  return items.map(({ title, text, language }) =>
    findEntities([readPassage(title), readPassage(text)], unpackGazetteer(settings), language),
  );
}
