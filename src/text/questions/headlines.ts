import type { Token } from '../language/index.js';
import { areAlike } from './find-evidence.js';

/** Whether the words have the question's verb, taken to be its first word in Ukrainian and else its last. */
export function hasVerbOf(question: Token[], words: Token[]): boolean {
  const verb = question[0]?.script === 'cyrillic' ? question[0] : question.at(-1);
  return verb !== undefined && words.some(({ stem }) => areAlike(stem, verb.stem));
}

/**
 * Whether a headline announces the very event that is asked about, as "Library closes" does. It must say nothing
 * else, or go on from a verb in the present: "Viaduct built by prisoners" and "How the viaduct was built" are history.
 */
export function announces(headline: Token[], question: Token[]): boolean {
  const isAsked = ({ stem }: Token): boolean => question.some((word) => areAlike(word.stem, stem));
  const end = headline.findIndex((token) => !isAsked(token));
  const opening = end < 0 ? headline : headline.slice(0, end);
  const verbs = end < 0 ? opening : opening.filter(({ norm }) => norm.endsWith('s'));
  return opening.length > 1 && hasVerbOf(question, verbs);
}
