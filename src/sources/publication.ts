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

/** One item from any source, in Gleaner's one format. */
export interface Publication {
  /** The source's own identifier, such as a GUID. */
  externalId: string | null;
  /** Plain text; empty when the source gives none. */
  title: string;
  /** Absolute. */
  url: string | null;
  publishedAt: Date | null;
  datePrecision: DatePrecision | null;
  /** Names in the source's order. */
  authors: string[];
  byline: string | null;
  /** In lower case, without a resolver's address. */
  doi: string | null;
  /** The journal, conference or book. */
  venue: string | null;
  /** The language that the source declares, as an ISO 639 code. */
  language: string | null;
  /** Sanitised, with absolute links. */
  html: string;
  text: string;
  imageUrl: string | null;
  pdfUrl: string | null;
  enclosures: Enclosure[];
  /** The source's own keywords, subjects or categories. */
  tags: string[];
}

/**
 * A publication as a parser finds it. Anything may be missing, links may be relative and `html` is not yet safe.
 * Give `html` or `text`; the other is derived, as `byline` is from `authors`.
 */
export type RawPublication = { [Field in keyof Publication]?: Publication[Field] | null } & {
  /** What relative links resolve against, when that is not the document's address. */
  baseUrl?: string;
};
