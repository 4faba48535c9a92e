import { splitSentences, tokenize, type Sentence, type Token } from '../language/index.js';

export interface ArticleText {
  title: string;
  text: string;
  /** As declared, if at all. */
  language: string | null;
}

/** What a thread is given. */
export interface Batch<Settings, Item = ArticleText> {
  items: Item[];
  settings: Settings;
}

/** A text with its one tokenisation, which every step shares. */
export interface Passage {
  text: string;
  tokens: Token[];
  sentences: Sentence[];
}

/** About 30,000 words. What follows is stored, but not analysed. */
export const MAX_ANALYSED_CHARACTERS = 200_000;

export function readPassage(fullText: string): Passage {
  const text = fullText.slice(0, MAX_ANALYSED_CHARACTERS).toWellFormed();
  const tokens = tokenize(text);
  return { text, tokens, sentences: splitSentences(text, tokens) };
}

/** Words that follow each other, as the passage spells them. */
export function spellingOf(passage: Passage, words: readonly Token[]): string {
  return passage.text.slice(words[0]?.start, words.at(-1)?.end).replace(/['’]s$/, '');
}
