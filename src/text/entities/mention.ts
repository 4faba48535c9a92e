/** The roots of the type hierarchy. `NAME` is the generic type, for a name of no known kind. */
export type BuiltInType = 'PERSON' | 'PLACE' | 'ORGANIZATION' | 'EVENT' | 'DATE' | 'NAME';

/** One thing with all its names. */
export interface GazetteerEntry {
  /** What its mentions have in common, in every language. */
  key: string;
  /** The first is the one to show. */
  names: string[];
  types: string[];
}

export interface Mention {
  /** In UTF-16 units. */
  start: number;
  end: number;
  /** As written. */
  text: string;
  /** A gazetteer entry's key, or one made from the name's stems. */
  key: string;
  /** The entry's name, or the fullest form in this article. */
  name: string;
  types: string[];
}

/** Tokens `from` up to, but without, `to` of one sentence. */
export interface Span {
  from: number;
  to: number;
  type: BuiltInType;
  entry?: GazetteerEntry;
}

/** Bounds the rules' look ahead, so that a long run of capitals costs no more per word than prose. */
export const MOST_WORDS_IN_NAME = 12;
