import { findEntities, type Mention } from '../entities/index.js';
import { detectLanguage, isContentWord } from '../language/index.js';
import { measureTone, type Tone } from '../tonality/index.js';
import { unpackGazetteer, type PackedGazetteer } from './annotate.js';
import { categorise, type Categoriser, type CategoryGuess } from './categories/categorise.js';
import { encodeWords, fingerprintsOf, type Signature } from './copies/index.js';
import { findKeywordCandidates, type KeywordCandidate } from './keywords/candidates.js';
import { readPassage, type ArticleText, type Batch } from './passage.js';
import { storyTermsOf, type StoryTerms } from './stories/index.js';
import { summarizePassages } from './summary.js';
import { indexVocabulary, type Vocabulary } from './vocabulary.js';

/** What moderators and admins have set up. Plain data, copied to a thread with each batch. */
export interface AnalysisSettings {
  categoriser: Categoriser;
  vocabulary: Vocabulary;
  gazetteer: PackedGazetteer;
}

/** All that one article tells by itself. Plain data in and out, so that it can cross to a thread. */
export interface TextAnalysis {
  language: string | null;
  summary: string | null;
  tone: Tone;
  categories: CategoryGuess[];
  keywordCandidates: KeywordCandidate[];
  /** The hashes of its distinct content stems. */
  terms: number[];
  signature: Signature;
  fingerprints: number[];
  story: StoryTerms;
  /** The names and dates in the title, and those in the body. */
  mentions: Mention[][];
  /** Why the article was analysed as if it were empty. */
  failure?: string;
}

const SUMMARY_WORDS = 70;

/** One article that cannot be analysed does not sink its batch. */
export function analyseTexts({ items, settings }: Batch<AnalysisSettings>): TextAnalysis[] {
  return items.map((article) => {
    try {
      return analyseText(article, settings);
    } catch (error) {
      const failure = error instanceof Error ? error.stack : String(error);
      return { ...analyseText({ ...article, title: '', text: '' }, settings), failure };
    }
  });
}

/** Tokenises once: every step works on `title` and `body`. */
export function analyseText(article: ArticleText, settings: AnalysisSettings): TextAnalysis {
  const title = readPassage(article.title);
  const body = readPassage(article.text);
  const tokens = title.tokens.concat(body.tokens);
  const signature = { title: encodeWords(title), body: encodeWords(body) };
  const language = detectLanguage(tokens, article.language);
  return {
    language,
    summary: summarizePassages([body], SUMMARY_WORDS) || null,
    tone: measureTone(body, title, language),
    categories: categorise(settings.categoriser, title, body),
    keywordCandidates: findKeywordCandidates(title, body, language, indexVocabulary(settings.vocabulary)),
    terms: [...new Set(tokens.filter(isContentWord).map((token) => token.hash))],
    signature,
    fingerprints: fingerprintsOf(signature),
    mentions: findEntities([title, body], unpackGazetteer(settings.gazetteer), language),
    story: storyTermsOf(title, body, signature.body),
  };
}
