import { tokenize } from '../language/tokenize.js';

const stemsOf = (text: string): string =>
  ` ${tokenize(text)
    .map((token) => token.stem)
    .join(' ')} `;

/** Whether a text has any of the words or phrases, in any of their forms. With none, every text matches. */
export function keywordMatcher(keywords: string[]): (text: string) => boolean {
  if (keywords.length === 0) return () => true;
  const phrases = keywords.map(stemsOf);
  return (text) => {
    const stems = stemsOf(text);
    return phrases.some((phrase) => stems.includes(phrase));
  };
}
