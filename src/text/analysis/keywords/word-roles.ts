// A keyword is a noun phrase, so each word needs only one of three roles. Its ending or its dictionary entry gives
// the likely part of speech, and its neighbours settle the rest.
import { anyOf } from '../../any-of.js';
import { englishTagsOf } from '../../language/english-tags.js';
import type { Token } from '../../language/index.js';
import { canBeInKeyword } from '../weak-words.js';
import { VAGUE_MODIFIERS, VAGUE_WORDS } from './vague-words.js';

/** A head can end a phrase, a modifier only lead up to a head, and a break parts phrases. */
export type Role = 'head' | 'modifier' | 'break';

const setOf = (words: string): Set<string> => new Set(words.split(' '));
const BEFORE_VERB = setOf(
  'to can could may might must should will would not we they he she it i you who which also',
);
const DETERMINERS = setOf('the a an its their his her our');
const BEFORE_NOUN = setOf('the a an of its their his her our in for on with by from and');
const AFTER_VERB = setOf('the a an its their his her our this these them it how');
const ENGLISH_ADJECTIVE = /.{3}(?:ical|ional|ous|ble|ful|less|ive|istic)$/;

const UKRAINIAN_PAST_TENSE = /.{3}(?:[ая]л[аои]|[аия]в)$/;
const UKRAINIAN_NOUN_LIKE_PAST =
  /(?:ктив|[ая]тив|мотив|масив|плив|рив|налив|залив|держав|справ|[вз][иа]став|підстав|рукав|дзеркал.|[іи]ал.|анал.|урнал.|вартал.)$/;
const UKRAINIAN_ADJECTIVE =
  /.{2}(?:ий|ого|ому|ої|их|ими?|[сцз]ьк(?:а|е|і|у|ій|ою)|ьн[аеіуо]|[чвтй]н[аеіуо]|[^і]ній)$/;

const HINDI_VERB_ROOTS = anyOf`
  कर | हो | जा | आ | दे | ले | रह | सक | मिल | बन | बना | बता | कह | देख | दिख | दिखा | चल | चला | रख | लग
  लगा | पा | पड | बढ | बढा | मान | जान | चाह | पहुंच | निकल | उठ | उठा | भेज | समझ | सुन | लिख | खेल | जीत
  मार | बच | बचा | छोड | रोक | खरीद | बेच | चुक | जुड | डाल | खोल | हरा | मना | टूट | घिर | गिर | लौट | मांग
  बोल | पूछ | सोच | बदल | निभा | बुला
`;
const HINDI_VERB = new RegExp(`^${HINDI_VERB_ROOTS}(?:[तन][ाीे]|तीं|[ाीे]|ीं|ें|य[ाीे]|[ईए]ं?|कर|[ेए]ं?ग[ाीे])$`);

export function roleOf(word: Token, before?: Token): Role {
  if (!canBeInKeyword(word) || VAGUE_WORDS.has(word.norm)) return 'break';
  if (word.script === 'devanagari') return HINDI_VERB.test(word.norm) ? 'break' : 'head';
  if (word.script !== 'cyrillic' || (before && hasCapital(word))) return 'head';
  if (UKRAINIAN_PAST_TENSE.test(word.norm) && !UKRAINIAN_NOUN_LIKE_PAST.test(word.norm)) return 'break';
  return UKRAINIAN_ADJECTIVE.test(word.norm) ? 'modifier' : 'head';
}

/** Anywhere in it, as in "iPhone". */
export function hasCapital({ text }: Token): boolean {
  return text !== text.toLowerCase();
}

/** For a word that `roleOf` takes for a head. */
export function englishRoleOf(word: Token, before: Token | undefined, after: Token | undefined): Role {
  if (VAGUE_MODIFIERS.has(word.norm) || word.norm.includes("'")) return 'break';
  const tags = englishTagsOf(word.norm) ?? [guessTag(word.norm)];
  const usual = tags[0] ?? 'NN';
  const canBe = (kind: string): boolean => tags.some((tag) => tag.startsWith(kind));
  const opensPhrase = before === undefined || BEFORE_NOUN.has(before.norm);
  const hasObject = after !== undefined && AFTER_VERB.has(after.norm);
  const actsAsVerb = hasObject || (before !== undefined && BEFORE_VERB.has(before.norm));

  if (usual.startsWith('NN')) return canBe('VB') && actsAsVerb && !opensPhrase ? 'break' : 'head';
  if (usual === 'JJ') return canBe('NN') && !hasObject && after?.isStop ? 'head' : 'modifier';
  if (usual === 'VBG') {
    const takesObject = before?.isStop === true && after?.isStop === false && !DETERMINERS.has(before.norm);
    return hasObject || takesObject ? 'break' : 'head';
  }
  if (usual === 'VBN' || usual === 'VBD') return opensPhrase ? 'modifier' : 'break';
  return usual.startsWith('VB') && canBe('NN') && !actsAsVerb ? 'head' : 'break';
}

function guessTag(word: string): string {
  if (/.{2}[^e]ed$/.test(word)) return 'VBN';
  if (/.{3}ing$/.test(word)) return 'VBG';
  if (/.{2}[^pbi]ly$/.test(word)) return 'RB';
  return ENGLISH_ADJECTIVE.test(word) ? 'JJ' : 'NN';
}
