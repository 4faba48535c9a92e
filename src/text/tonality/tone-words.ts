/**
 * One language's lists, with white space between words. An English word stands for itself with any regular ending;
 * in the other languages any form stands for all that share its stem.
 */
export interface ToneWords {
  good: string;
  bad: string;
  mildlyGood?: string;
  mildlyBad?: string;
  /** Exact forms that carry no tone in news, whatever a lexicon or a shared stem says. */
  plain: string;
  /** A rise or fall takes its tone from what moves: something `wanted` or something `unwanted`. */
  rising: string;
  falling: string;
  wanted: string;
  unwanted: string;
  negatingNext: string;
  /** Hindi puts its negation before the verb, and so after the word that it denies. */
  negatingPrevious: string;
  strengthening: string;
  /** What follows one of these outweighs what came before. */
  contrasting: string;
}
