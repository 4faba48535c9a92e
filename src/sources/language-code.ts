const englishNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
const codesByName = new Map<string, string>();
// Country codes that feeds give for their language.
const MISTAKES: Record<string, string> = { ua: 'uk', cz: 'cs', dk: 'da', jp: 'ja', gr: 'el', cn: 'zh' };
const NO_LANGUAGE = new Set(['und', 'mul', 'zxx', 'mis']);
const codesByTag = new Map<string, string | null>();

function findByName(name: string): string | null {
  if (codesByName.size === 0) {
    const letters = [...'abcdefghijklmnopqrstuvwxyz'];
    for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
      const known = englishNames.of(code);
      if (known) codesByName.set(known.toLowerCase(), new Intl.Locale(code).language);
    }
  }
  return codesByName.get(name) ?? null;
}

function findByTag(tag: string): string | null {
  if (!codesByTag.has(tag)) {
    const isKnown = !NO_LANGUAGE.has(tag) && englishNames.of(tag) !== undefined;
    codesByTag.set(tag, isKnown ? new Intl.Locale(tag).language : (MISTAKES[tag] ?? null));
  }
  return codesByTag.get(tag) ?? null;
}

/** `en-GB`, `en_US`, `eng` and `English` all give `en`. */
export function toLanguageCode(declared: string): string | null {
  const word = /^[a-z]{2,}/.exec(declared.toLowerCase())?.[0];
  if (!word) return null;
  return word.length <= 3 ? findByTag(word) : findByName(word);
}
