import { uniq, uniqBy } from 'es-toolkit/array';
import { Refusal, type Context, type Queryable } from '../../platform/index.js';
import { isAnyRankedWord, spellingOf } from '../../text/search/candidates.js';
import {
  parseQuery,
  phrasesOf,
  QueryError,
  type Query,
  type QueryWord,
} from '../../text/search/parse-query.js';
import { widenQuery } from '../../text/search/widen-query.js';
import { thesaurus } from './thesaurus.js';
import { wordsBeginning } from './word-list.js';

export interface ExpandedQuery extends Query {
  text: string;
  /** Whether it only lists words, of which any may match. */
  isPlain: boolean;
  /** Whether it is plain, and long enough to describe a subject rather than name one. */
  isSentence: boolean;
  tablesVersion: number;
  /** All that the query mentions. */
  terms: string[];
  termsOf: (word: QueryWord) => string[];
}

const FEWEST_SENTENCE_WORDS = 4;
const MAX_PHRASES = 100;
const MAX_PREFIXES = 100;
const MAX_WORDS_OF_PREFIXES = 20_000;

/** Parses a query and looks up its synonyms and the words that its prefixes stand for. */
export async function readQuery(ctx: Context, text: string, tablesVersion: number): Promise<ExpandedQuery> {
  const typed = parseOrRefuse(text);
  if (phrasesOf(typed.condition).filter((words) => words.length > 1).length > MAX_PHRASES) {
    throw new Refusal('BAD_USER_INPUT', `A search may have up to ${MAX_PHRASES} phrases.`);
  }
  const isPlain = isAnyRankedWord(typed) && !typed.ranked.some((word) => word.isPrefix);
  const isSentence = isPlain && typed.ranked.length >= FEWEST_SENTENCE_WORDS;
  const query = widenQuery(typed, text, await thesaurus.get(ctx, tablesVersion));
  const phrases = phrasesOf(query.condition);
  const words = [...query.ranked, ...phrases.flat()];
  const prefixes = phrases.flat().flatMap((word) => (word.isPrefix ? [word.text] : []));
  const termsByPrefix = await expandPrefixes(ctx.db, prefixes);
  const termsOf = ({ text, isPrefix }: QueryWord): string[] =>
    isPrefix ? (termsByPrefix.get(text) ?? []) : [text];
  const terms = uniqBy(words, spellingOf).flatMap(termsOf);
  return { ...query, text, isPlain, isSentence, tablesVersion, terms, termsOf };
}

function parseOrRefuse(text: string): Query {
  try {
    return parseQuery(text);
  } catch (error) {
    throw error instanceof QueryError ? new Refusal('BAD_USER_INPUT', error.message) : error;
  }
}

async function expandPrefixes(db: Queryable, prefixes: string[]): Promise<Map<string, string[]>> {
  if (prefixes.length > MAX_PREFIXES) {
    throw new Refusal('BAD_USER_INPUT', `A search may have up to ${MAX_PREFIXES} words that end in *.`);
  }
  const termsByPrefix = new Map<string, string[]>();
  let wordCount = 0;
  for (const prefix of uniq(prefixes)) {
    const uses = prefixes.filter((other) => other === prefix).length;
    const terms = new Set<string>();
    for await (const words of wordsBeginning(db, prefix)) {
      wordCount += uses * words.length;
      if (wordCount > MAX_WORDS_OF_PREFIXES) {
        throw new Refusal(
          'BAD_USER_INPUT',
          'Too many words begin like that. Type more letters before the *.',
        );
      }
      for (const { term } of words) terms.add(term);
    }
    termsByPrefix.set(prefix, [...terms]);
  }
  return termsByPrefix;
}
