import { tokenize } from '../language/index.js';

export interface Fields {
  title: string;
  /** The byline and tags. */
  labels: string[];
  body: string;
}

/** How often a term stands in an article. */
export interface Frequency {
  body: number;
  /** In the title and labels, each time by its field's weight. */
  heading: number;
}

export interface IndexTerms {
  frequencies: Map<string, Frequency>;
  /** The number of words in the body. */
  length: number;
  /** The stems in order, each between spaces; a line break parts two fields. Phrases are looked up in it. */
  stems: string;
}

const TITLE_WEIGHT = 2;
const LABEL_WEIGHT = 1;

/** Two stop words in a row are also a term: little else tells "The Who" from any other text. */
export function pairTerm(first: string, second: string): string {
  return `${first} ${second}`;
}

/** An item with no title is named by its first words, which say no more than the rest do. */
function isCutFromBody({ title, body }: Fields): boolean {
  const opening = body.slice(0, 4 * title.length).replace(/\s+/g, ' ');
  return title.endsWith('…') && opening.trimStart().startsWith(title.slice(0, -1));
}

/** Also adds each word, with its stem, to `vocabulary`. */
export function indexTerms(fields: Fields, vocabulary: Map<string, string>): IndexTerms {
  const frequencies = new Map<string, Frequency>();
  const lines: string[] = [];

  function count(term: string, field: keyof Frequency, weight: number): void {
    let frequency = frequencies.get(term);
    if (!frequency) frequencies.set(term, (frequency = { body: 0, heading: 0 }));
    frequency[field] += weight;
  }

  function read(text: string, field: keyof Frequency, weight: number): number {
    const tokens = tokenize(text);
    let stopWordBefore: string | null = null;
    for (const { norm, stem, isStop } of tokens) {
      vocabulary.set(norm, stem);
      count(stem, field, weight);
      if (isStop && stopWordBefore) count(pairTerm(stopWordBefore, stem), field, weight);
      stopWordBefore = isStop ? stem : null;
    }
    lines.push(` ${tokens.map((token) => token.stem).join(' ')} `);
    return tokens.length;
  }

  read(isCutFromBody(fields) ? '' : fields.title, 'heading', TITLE_WEIGHT);
  for (const label of fields.labels) read(label, 'heading', LABEL_WEIGHT);
  const length = read(fields.body, 'body', 1);
  return { frequencies, length, stems: lines.join('\n') };
}
