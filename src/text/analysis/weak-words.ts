import { anyOf } from '../any-of.js';
import { isContentWord, type Token } from '../language/index.js';

/** Worth searching for, but never what an article is about. */
const WEAK_WORDS = new Set(
  `according added ago anyway back based became become becomes began best better called came come comes
   different eight few find finds first five found four gave get gets give given gives go goes going good got
   include included includes including instead know known last later least less let like likely made make makes
   making mr mrs ms need needed needs next nine one paper present presented presents propose proposed proposes
   provide provides put really said say saying says second see seen seven show showed shown shows six take taken
   takes ten think three today told took two us use used uses using various want wants way well went year years
   yesterday monday tuesday wednesday thursday friday saturday sunday http https www com
   вчора два дві зараз каже кажуть має мають один одна одного році року років словами став стала стало сьогодні
   три час часу
   आज कहना कहा चाहिए तीन दो दौरान पहले पास बताया बार बारे मुताबिक अनुसार रहेगा लगा लगी लगे दिए देने देना दे ले लेने
   करेगा करेगी करेंगे जाएगा जाएगी होंगे साल ओर`.split(/\s+/),
);

const UKRAINIAN_VERB_ENDINGS = anyOf`
  [аиіяу]ти | ться | [иа]ли | ував | [ія]вив | [аяіу]ють | [аия]ть | [ауяю]є | [аиі]в?л[ао]?с[яь] | [аи]вся
  лися | ил[ао] | [вз]ала | [еа]но | ючи | вши | [єи]мо | тиме | тимуть | [дчжшщ]ив
`;
const UKRAINIAN_VERB = new RegExp(`.{2}${UKRAINIAN_VERB_ENDINGS}$`);

/** Whether a word can stand in a keyword. */
export function canBeInKeyword(token: Token): boolean {
  if (!isContentWord(token) || token.text.length < 2) return false;
  if (token.text !== token.norm && token.text === token.text.toUpperCase() && token.script === 'latin') {
    return true;
  }
  if (WEAK_WORDS.has(token.norm)) return false;
  return token.script !== 'cyrillic' || token.text !== token.norm || !UKRAINIAN_VERB.test(token.norm);
}
