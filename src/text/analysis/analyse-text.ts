import { detectLanguage } from '../language/index.js';
import { matchCategories, type RuleIndex } from './category-rules.js';
import { encodeWords, fingerprintsOf } from './fingerprints.js';
import type { Signature } from './is-copy.js';
import { findKeywordCandidates, type KeywordCandidate } from './keywords.js';
import { readPassage } from './passage.js';
import { summarizePassage } from './summary.js';

export interface ArticleText {
  title: string;
  text: string;
  /** As declared, if at all. */
  language: string | null;
}

/** All that one article tells by itself. Plain data in and out, so that it can cross to a thread. */
export interface TextAnalysis {
  language: string | null;
  summary: string | null;
  categoryIds: string[];
  keywordCandidates: KeywordCandidate[];
  /** The hashes of its distinct content stems. */
  terms: number[];
  signature: Signature;
  fingerprints: number[];
}

const SUMMARY_WORDS = 70;

export function analyseText(article: ArticleText, rules: RuleIndex): TextAnalysis {
  const title = readPassage(article.title);
  const body = readPassage(article.text);
  const tokens = title.tokens.concat(body.tokens);
  const signature = { title: encodeWords(title.sentences), body: encodeWords(body.sentences) };
  const content = tokens.filter((token) => !token.isStop && token.script !== 'digits');
  return {
    language: detectLanguage(tokens, article.language),
    summary: summarizePassage(body, SUMMARY_WORDS) || null,
    categoryIds: matchCategories(rules, title, body),
    keywordCandidates: findKeywordCandidates(title, body),
    terms: [...new Set(content.map((token) => token.hash))],
    signature,
    fingerprints: fingerprintsOf(signature.body),
  };
}
