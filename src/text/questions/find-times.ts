// The ways of saying when that are not dates, and so not entities: decades, centuries, spans of years and periods.
import { DateTime } from 'luxon';
import type { Token } from '../language/index.js';

export interface Time {
  /** As written, or the day that a word such as "yesterday" stands for. */
  text: string;
  start: number;
  end: number;
}

const YEAR = String.raw`(?:1\d|20)\d\d`;
const PART = '(?:(?:early|late|mid)[- ])?';
const UNIT = '(?:day|week|weekend|month|year|decade|century|spring|summer|autumn|winter)';
const SMALL_NUMBER = 'one|two|three|four|five|six|seven|eight|nine|ten|twelve';
const COUNT = String.raw`(?:\d+|an?|${SMALL_NUMBER}|\p{L}+(?:teen|ty)(?:-\p{L}+)?|(?:\p{L}+ )(?:hundred|thousand)|several|a few)`;
const UKRAINIAN_ENDING = String.raw`(?:-\p{L}{1,3})`;
const UKRAINIAN_UNIT =
  '(?:день|дні|днів|тиж(?:день|ня|ні|нів)|місяц(?:ь|я|і|ів)|рік|рок(?:у|и|ів)|році|столі(?:ття|ть))';
const HINDI_UNIT = '(?:दिन|हफ़?्ते|सप्ताह|महीने|माह|साल|वर्ष|दशक|सदी)';
const ERA = String.raw`(?:BCE?|AD|CE|(?:до )?н\. ?е\.|(?:до )?нашої ери|ईसा पूर्व|ईस्वी|ईसवी|ई\.(?: ?पू\.)?)`;
const NAMED_PERIOD = [
  String.raw`(?:\p{L}+ ){1,2}(?:era|period|dynasty)`,
  '(?:middle|dark) ages',
  '(?:stone|bronze|iron|ice) age',
  'renaissance|antiquity',
  '(?:roman|medieval|ancient|victorian|soviet) times',
  'world war (?:II?|one|two|[12])',
].join('|');

// Where two begin at one place, the first counts.
const WAYS_TO_SAY_WHEN = [
  // Spans of years.
  `(?:between|from|між|з|від) ${YEAR} (?:and|to|until|і|та|по|до) ${YEAR}`,
  `${YEAR} (?:से|और) ${YEAR}(?: तक| के बीच)`,
  String.raw`${YEAR} ?[-–—] ?(?:${YEAR}|\d\d)(?![-–]\d)${UKRAINIAN_ENDING}?`,
  // Decades.
  String.raw`${PART}(?:\d{3}0['’]?s|['’]\d0s|(?<=the (?:early |late |mid-)?)(?:\d0s|(?:twen|thir|for|fif|six|seven|eigh|nine)ties))`,
  String.raw`(?:\d{3}0-(?:[хі]|т?их|ті|ми)(?: рок\p{L}+)?|\d0-(?:[хі]|т?их|ті) рок\p{L}+|(?<=[ув] )\d0-(?:х|ті))`,
  String.raw`\p{L}*(?:дцят|десят|сороков|['’ʼ]яност)(?:і|их) рок\p{L}+`,
  String.raw`[\p{L}\p{M}\p{N}]+ के दशक`,
  // Centuries.
  String.raw`${PART}(?:\d\d?(?:st|nd|rd|th)|(?:twenty[- ])?first|second|third|\p{L}+th|last)[- ](?:century|millennium)(?: ${ERA})?`,
  String.raw`(?:[IVXІХ]+|\d\d?${UKRAINIAN_ENDING}?|\p{L}+(?:ому|ого|ім)) (?:(?:сто|тисячо)літт[іяю]|сторічч[іяю]|ст\.)(?: ${ERA})?`,
  String.raw`[\p{L}\p{M}\p{N}]+ ?वीं (?:सदी|शताब्दी)|(?:पहली|दूसरी|तीसरी|चौथी|छठी|पिछली) (?:सदी|शताब्दी)`,
  // Years that are too early, or too loosely marked, to be entities.
  String.raw`\d{1,4}(?: ро[кц]\p{L}+| р\.)? ${ERA}|AD \d{1,4}`,
  String.raw`(?<=\b(?:in|around|circa|before|after|from|during|early|late) |सन्? )${YEAR}(?![.,]\d)`,
  String.raw`\d{3,4}(?= ро(?:ці|ку))|${YEAR}(?= में)`,
  // Named periods.
  String.raw`(?<=(?:during|after|before|in) )(?:the )?(?:${NAMED_PERIOD})`,
  String.raw`(?:during|after|before) the (?:\p{L}+ ){0,2}(?:war|revolution|pandemic|occupation|depression)`,
  String.raw`(?:during|in) the reign of \p{L}+(?: (?:Victoria|[IVX]+))?`,
  String.raw`(?:під час|після|до) (?:\p{L}+ ){0,2}(?:війни|революції|окупації|пандемії)`,
  String.raw`за (?:часів|доби) (?:\p{L}+(?:ої|ого) )?\p{L}+`,
  String.raw`(?:за|[ув]) \p{L}+ (?:часів|часи|добу|доби|епоху)|середньовічч[іяю]`,
  String.raw`(?:[\p{L}\p{M}]+ विश्व )?(?:युद्ध|शासन|शासनकाल|क्रांति|महामारी) के (?:दौरान|बाद)|[\p{L}\p{M}]+ ?(?:काल|युग)(?= में| के दौरान)`,
  // Vague, but enough to show that it is no news.
  `(?:long|(?:many )?(?:years|decades|generations|centuries)) ago|давним-давно|давно|बहुत पहले|(?:बरसों|सालों|दशकों|सदियों) पहले`,
  // Counted from the time of writing.
  `${COUNT} (?:${UNIT}s?|centuries) ago|(?:last|next|this) ${UNIT}`,
  String.raw`[\p{L}\p{N}'’ʼ]+ ${UKRAINIAN_UNIT} тому|(?:минул|наступн|ць)(?:ого|ому) ${UKRAINIAN_UNIT}|торік`,
  String.raw`[\p{L}\p{M}\p{N}]+ ${HINDI_UNIT} पहले|(?:पिछले|अगले|इस) ${HINDI_UNIT}|कल|परसों`,
];

/** Words for a day, by its distance from the day of writing. Hindi's कल can be either side, so it stays as written. */
const DAYS: [offset: number, words: string][] = [
  [-2, 'day before yesterday|позавчора'],
  [-1, 'yesterday|last night|[ув]чора'],
  [0, 'today|tonight|this (?:morning|afternoon|evening)|сьогодні|आज'],
  [1, 'tomorrow|завтра'],
];
/** With these, "today" means nowadays. */
const NOWADAYS =
  /\b(?:still|even|until|remains?|today['’]s)\b|досі|(?:до|на|й|навіть) сьогодні|आज (?:भी|तक|के|की|का)/iu;
const CLAUSE_END = /[,;:—]|\s(?:but|and|але|а|लेकिन|और)\s/u;

function wholeWords(pattern: string): RegExp {
  return new RegExp(String.raw`(?<![\p{L}\p{M}\p{N}])(?:${pattern})(?![\p{L}\p{M}\p{N}])`, 'giu');
}

let patterns: { times: RegExp; days: [offset: number, words: RegExp][] } | undefined;

/** The times that a sentence gives. It was published on `day`, and `asked` are its words that the question has. */
export function findTimes(sentence: string, day: string, asked: Pick<Token, 'text'>[]): Time[] {
  patterns ??= {
    times: wholeWords(WAYS_TO_SAY_WHEN.join('|')),
    days: DAYS.map(([offset, words]) => [offset, wholeWords(words)]),
  };
  const spansOf = (pattern: RegExp): Time[] =>
    [...sentence.matchAll(pattern)].map(({ 0: text, index }) => ({
      text,
      start: index,
      end: index + text.length,
    }));
  const times = spansOf(patterns.times);
  for (const [offset, words] of patterns.days) {
    for (const span of spansOf(words)) {
      if (times.some(({ start, end }) => start < span.end && span.start < end)) continue;
      if (offset === 0 && !saysItHappenedToday(sentence, span, asked)) continue;
      const text = DateTime.fromISO(day, { zone: 'utc' }).plus({ days: offset }).toISODate();
      times.push({ ...span, text: text ?? span.text });
    }
  }
  return times;
}

/** "The bridge, built by the Romans, is a footpath today" does not say when it was built. */
function saysItHappenedToday(sentence: string, today: Time, asked: Pick<Token, 'text'>[]): boolean {
  const before = sentence.slice(0, today.start).split(CLAUSE_END).at(-1);
  const [after] = sentence.slice(today.end).replace(/^,/, '').split(CLAUSE_END);
  const clause = `${before}${today.text}${after}`;
  // A subject may stand before an aside, so one word may be outside; but not the last, which tends to be the verb.
  const outside = asked.filter(({ text }) => !clause.includes(text));
  return !NOWADAYS.test(clause) && outside.length < asked.length && !outside.includes(asked.at(-1) as Token);
}
