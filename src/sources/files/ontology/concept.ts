export interface Label {
  text: string;
  /** A BCP 47 tag, or empty. */
  language: string;
  kind: 'pref' | 'alt' | 'hidden';
}

/** A SKOS concept or an OWL class. */
export interface Concept {
  uri: string;
  name: string;
  labels: Label[];
  broader: string[];
  /** Only in Gleaner's own exports, which say what SKOS has no word for. */
  own?: { kind: 'Category' | 'Term'; parent: string | null; rules: string[] };
}

export interface Ontology {
  concepts: Concept[];
  /** What was left out, for a person to read. */
  notes: string[];
}

export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
export const SKOS = 'http://www.w3.org/2004/02/skos/core#';
/** Gleaner's own words, and the addresses that it makes up for concepts that came with none. */
export const GLEANER = 'urn:gleaner:';

/** A file that cannot be read as an ontology. */
export class OntologyError extends Error {}
