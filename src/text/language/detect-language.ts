import { franc, francAll } from 'franc-min';
import { getOrInsert } from '../get-or-insert.js';
import { englishTagsOf } from './english-tags.js';
import type { Token } from './tokenize.js';
import type { Script } from './words.js';

/** For each script, our language, and words or letters that its neighbours in that script lack. */
const OWN_LANGUAGES: Partial<Record<Script, { code: string; sign: RegExp; foreign: RegExp }>> = {
  latin: {
    code: 'en',
    sign: /^(?:the|and|of|with|that|this|from|have|has|were|which|their|been|would|they|you|its)$/,
    foreign: /^(?:de|la|el|le|les|des|der|die|und|het|een|que|une|dans|il|di|och|og|się|yang|ve)$/,
  },
  cyrillic: {
    code: 'uk',
    sign: /[іїєґ]|^(?:що|це|та|як)$/,
    foreign:
      /[ыэъёўјәқң]|^(?:и|с|из|что|как|его|или|нет|очень|после)$|...(?:и[еия]|ое|тся|ск(?:ий|ая|ого|ой))$/,
  },
  devanagari: { code: 'hi', sign: /^(?:है|हैं|में|के|की|से|और|ने|नहीं)$/, foreign: /ळ|^(?:आहे|आणि|छ|छन्|पनि)$/ },
};

const SAMPLE_WORDS = 200;
/** Below this, letter statistics are little better than a guess. */
const FEWEST_WORDS_FOR_STATISTICS = 12;
const TELLING_SHARE = 0.06;
const SHARE_IN_DICTIONARY = 0.35;
const SHARED_WITH_NEIGHBOURS = /^(?:a|in|an|am|so)$/;
/** English's score by letter statistics, where the likeliest language has 1. */
const UNLIKELY_BELOW = 0.8;

/** An ISO 639 code. The declared language counts only where the text itself does not tell. */
export function detectLanguage(tokens: readonly Token[], declared: string | null = null): string | null {
  const words = inMainScript(tokens.slice(0, SAMPLE_WORDS));
  if (!words[0]) return declared;
  const own = OWN_LANGUAGES[words[0].script];
  const signs = words.filter((word) => own?.sign.test(word.norm)).length;
  const foreign = words.filter((word) => own?.foreign.test(word.norm)).length;
  const looksOwn = signs > 3 * foreign && signs >= words.length * TELLING_SHARE;
  if (own && looksOwn && (signs > 1 || !declared)) return own.code;

  const hint = declared && fitsScript(declared, words[0].script) ? declared : null;
  if (own && words.length < FEWEST_WORDS_FOR_STATISTICS) {
    const isAssumedEnglish = !hint && own.code === 'en' && signs === 0;
    if (isAssumedEnglish && hasMostlyForeignWords(words) && looksUnlikeEnglish(words)) return null;
    return hint ?? (foreign > signs ? null : own.code);
  }
  // Feeds often declare English by default; any other declaration knows more languages than the statistics do.
  if (hint && hint !== own?.code && hint !== 'en') return hint;
  if (own && foreign === 0 && (hint || signs > 0)) return own.code;
  if (own?.code === 'en' && foreign === 0 && isInEnglishDictionary(words)) return own.code;
  const guess = franc(words.map((word) => word.text).join(own ? ' ' : ''));
  return guess === 'und' ? hint : new Intl.Locale(guess).language;
}

/** Headlines leave out the function words that tell a language, and their names mislead the statistics. */
function isInEnglishDictionary(words: Token[]): boolean {
  // Two letters make an English word too often by chance.
  const telling = words.filter(({ norm }) => norm.length > 2);
  const known = telling.filter(({ norm }) => englishTagsOf(norm));
  return known.length > telling.length * SHARE_IN_DICTIONARY;
}

/** For a few words. Those with a capital are left out, as they may be names in any language. */
function hasMostlyForeignWords(words: Token[]): boolean {
  let lead = 0;
  for (const [place, { text, norm, isStop }] of words.entries()) {
    const isCapitalised = /\p{Lu}/u.test(text);
    if (/\P{L}/u.test(text) || (isCapitalised && place > 0)) continue;
    if (hasAccent(text)) lead++;
    else if (isStop) lead -= Number(!SHARED_WITH_NEIGHBOURS.test(norm));
    else if (norm.length > 2 && isEnglishForm(norm)) lead--;
    else if (!isCapitalised) lead++;
  }
  return lead > 0;
}

/** Too weak to name a language by, but it clears most English words that the dictionary lacks. */
function looksUnlikeEnglish(words: Token[]): boolean {
  if (words.some(({ text }) => /^\p{Ll}/u.test(text) && hasAccent(text))) return true;
  const scores = new Map(francAll(words.map(({ text }) => text).join(' '), { minLength: 0 }));
  return (scores.get('eng') ?? 0) < UNLIKELY_BELOW;
}

function hasAccent(word: string): boolean {
  return /[^a-z]/i.test(word);
}

/** The dictionary lacks most inflected and learned words. */
function isEnglishForm(word: string): boolean {
  const forms = [word, word.replace(/s$/, ''), word.replace(/es$/, ''), word.replace(/ies$/, 'y')];
  return /..(?:ed|ing|ly|ic|ous|ity|ness|sis|ogy)$/.test(word) || forms.some(englishTagsOf);
}

function inMainScript(tokens: Token[]): Token[] {
  const byScript = new Map<Script, Token[]>();
  let main: Token[] = [];
  for (const token of tokens) {
    if (token.script === 'digits') continue;
    const words = getOrInsert(byScript, token.script, () => []);
    words.push(token);
    if (words.length > main.length) main = words;
  }
  return main;
}

const SCRIPTS_BY_CODE: Record<string, Script> = { Latn: 'latin', Cyrl: 'cyrillic', Deva: 'devanagari' };

function fitsScript(language: string, script: Script): boolean {
  if (!/^[a-z]{2,3}$/.test(language)) return false;
  return (SCRIPTS_BY_CODE[new Intl.Locale(language).maximize().script ?? ''] ?? 'other') === script;
}
