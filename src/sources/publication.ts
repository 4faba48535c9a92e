/** From the least to the most precise. */
export const DATE_PRECISIONS = ['YEAR', 'MONTH', 'DAY', 'TIME'] as const;

/** How much of a date the source gave. The parts that it left out are the first month, day or hour, in UTC. */
export type DatePrecision = (typeof DATE_PRECISIONS)[number];

export interface Enclosure {
  url: string;
  type: string | null;
  /** In bytes. */
  size: number | null;
}

/** What each kind of field holds. A new field of the kinds `line`, `lines` and `link` needs no code to be read. */
interface ValueOfKind {
  text: string;
  line: string | null;
  lines: string[];
  /** Absolute. */
  link: string | null;
  date: Date | null;
  precision: DatePrecision | null;
  enclosures: Enclosure[];
}

export type FieldKind = keyof ValueOfKind;

/**
 * What sources and imported files supply. Each field is stored, updated and exported with the article. A change to
 * one that `isContent` makes a new version. Add new ones at the end: known items are recognised by a hash in this order.
 */
export const PUBLICATION_FIELDS = {
  /** The source's own identifier, such as a GUID. */
  externalId: { kind: 'line' },
  /** Plain text; empty when the source gives none. */
  title: { kind: 'text', isContent: true },
  url: { kind: 'link' },
  publishedAt: { kind: 'date' },
  datePrecision: { kind: 'precision' },
  /** Names in the source's order. */
  authors: { kind: 'lines' },
  byline: { kind: 'line', isContent: true },
  /** In lower case, without a resolver's address. */
  doi: { kind: 'line' },
  /** The journal, conference or book. */
  venue: { kind: 'line' },
  /** The language that the source declares, as an ISO 639 code. */
  language: { kind: 'line' },
  /** Sanitised, with absolute links. */
  html: { kind: 'text', isContent: true },
  text: { kind: 'text', isContent: true },
  imageUrl: { kind: 'link' },
  pdfUrl: { kind: 'link' },
  enclosures: { kind: 'enclosures' },
  /** The source's own keywords, subjects or categories. */
  tags: { kind: 'lines', isContent: true },
} satisfies Record<string, { kind: FieldKind; isContent?: boolean }>;

type Fields = typeof PUBLICATION_FIELDS;

/** One item from any source, in Gleaner's one format. */
export type Publication = { [Name in keyof Fields]: ValueOfKind[Fields[Name]['kind']] };

/**
 * A publication as a parser finds it. Anything may be missing, links may be relative and `html` is not yet safe.
 * Give `html` or `text`; the other is derived, as `byline` is from `authors`.
 */
export type RawPublication = { [Field in keyof Publication]?: Publication[Field] | null } & {
  /** What relative links resolve against, when that is not the document's address. */
  baseUrl?: string;
};
