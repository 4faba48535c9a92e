import { memoize, once } from 'es-toolkit/function';

const englishNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
// Country codes that feeds give for their language.
const MISTAKES: Record<string, string> = { ua: 'uk', cz: 'cs', dk: 'da', jp: 'ja', gr: 'el', cn: 'zh' };
const NO_LANGUAGE = new Set(['und', 'mul', 'zxx', 'mis']);
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

const tagsByName = once(() => {
  const tags = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  return new Map(tags.map((tag) => [englishNames.of(tag)?.toLowerCase(), tag]));
});

const codeOfTag = memoize((tag: string): string | null => {
  const isKnown = !NO_LANGUAGE.has(tag) && englishNames.of(tag) !== undefined;
  return isKnown ? new Intl.Locale(tag).language : (MISTAKES[tag] ?? null);
});

/** `en-GB`, `en_US`, `eng` and `English` all give `en`. */
export function toLanguageCode(declared: string): string | null {
  const word = /^[a-z]{2,}/.exec(declared.toLowerCase())?.[0];
  const tag = word && word.length > 3 ? tagsByName().get(word) : word;
  return tag ? codeOfTag(tag) : null;
}
