// What marks spam anywhere, in English, Ukrainian and Hindi. News is full of money, channels and subscriptions, so a
// topic weighs little; what weighs is asking the reader to go somewhere or do something.
import { anyOf } from '../any-of.js';
import { normalize } from '../language/index.js';

export interface Signal {
  name: string;
  /** A comment is held from a sum of 1. */
  weight: number;
  isIn(text: string): boolean;
}

/** Matches any of the patterns as whole words. `…` stands for up to three words, and `~` for any ending. */
function hasAny(...patterns: string[]): (text: string) => boolean {
  const source = patterns
    .join('|')
    .replace(/[\u0900-\u097f]+/g, normalize)
    .replaceAll(' … ', ' (?:\\S{1,30} ){0,3}')
    .replaceAll('~', '[\\p{L}\\p{M}]{0,12}');
  const pattern = new RegExp(`(?<![\\p{L}\\p{M}\\d])(?:${source})(?![\\p{L}\\p{M}])`, 'u');
  return (text) => pattern.test(text);
}

const LINK_FORMS = anyOf`
  (?:https?:\/\/|www\.)\S+
  (?<![\w@.-])[\w.-]{1,60}\.(?:com|net|org|info|biz|xyz|top|ru|ua|io|ly|tk|gl|co)\b(?:\/\S*)?
  \b[\w-]{1,30}\.[a-z]{2,6}\/\w\S*
`;
const LINK = new RegExp(LINK_FORMS, 'g');
const FEW_WORDS = 6;

const linksIn = (text: string): number => text.match(LINK)?.length ?? 0;
const wordsBesideLinks = (text: string): number =>
  text.replace(LINK, ' ').match(/[\p{L}\p{M}]+/gu)?.length ?? 0;

/** The verb, however it is misspelt. */
const SUBSCRIBE = 'su[bs]{1,2}c?ri?b(?:e|es|ing)?';
const TURN_TO = anyOf`
  che[ck]{1,2} | check(?:ed|ing) out | visit | watch | view | see | like | follow | join | share | support
  listen to | look at | go to | come to | sub~ to | sub
`;
const OWN_WORK = anyOf`
  chann?ell? | vid(?:eo)?s? | blog | page | (?:web)?site | profile | music | songs? | covers? | raps?
  tracks? | mixtape | remix(?:es)? | playlist | podcast | stream | shop | store | app | instagram | youtube
  tiktok | telegram
`;
/** A verb that opens a sentence or follows a plea is an order: "subscribe!", but not "I subscribe to that view". */
const ORDER = '(?<=^|[^\\p{L}\\d\\s] ?|(?:please?|pl[sz]+|guys|hey|everyone|forget to) )';

export const SIGNALS: Signal[] = [
  { name: 'link', weight: 0.6, isIn: (text) => linksIn(text) > 0 },
  {
    name: 'bare link',
    weight: 0.55,
    isIn: (text) => linksIn(text) > 0 && wordsBesideLinks(text) < FEW_WORDS,
  },
  { name: 'many links', weight: 0.6, isIn: (text) => linksIn(text) > 2 },
  {
    name: 'hidden link',
    weight: 0.8,
    isIn: hasAny(
      '(?:bit|adf|cutt)\\.ly|goo\\.gl|tinyurl\\.com|(?:t|wa)\\.me',
      '(?:ref|aff|refer|referral)[=/]\\w+',
      '\\w{1,30} (?:\\. ?|\\(dot\\) ?)com',
    ),
  },
  {
    name: 'self-promotion',
    weight: 1.3,
    isIn: hasAny(
      `(?:${TURN_TO}|${SUBSCRIBE}) … (?:my|our) … ${OWN_WORK}`,
      `${SUBSCRIBE} (?:(?:to|on|2) )?me`,
      `check (?:out (?:my|our)|(?:me|us) out)|${ORDER}(?:follow|add|su[bs]~(?: to)?) (?:me|us)`,
      'sub ?(?:4|for) ?sub|follow ?(?:4|for) ?follow|link in (?:my )?(?:bio|profile)',
      '(?:підпи[сш]~|заходь~|переходь~|завітай~|відвідай~|диві~|приєднуй~) … (?:мій|наш|мою|нашу|мого|нашого|моєму) ' +
        '… (?:канал|сайт|блог|сторінк|профіл|магазин|груп|телеграм)~',
      '(?:मेर[ेाी]|हमार[ेाी]) … (?:चैनल|वेबसाइट|ब्लॉग|पेज|वीडियो|ग्रुप) … (?:सब्सक्राइब|देख|फॉलो|लाइक|विजिट|जॉइन|जुड़|आ[एइ])~',
      '(?:mere|mera|hamare) … channel',
    ),
  },
  {
    name: 'own work',
    weight: 0.5,
    isIn: hasAny(
      `(?:my|our) (?:(?:new|first|latest|own|youtube) ){0,2}${OWN_WORK}`,
      `(?:i|we) (?:just )?(?:make|made|did|posted|uploaded|started) … ${OWN_WORK}`,
      '(?:мій|наш|моєму|нашому) (?:канал|сайт|блог|магазин)~',
      '(?:मेर[ेाी]|हमार[ेाी]) (?:चैनल|वेबसाइट|ब्लॉग)',
    ),
  },
  {
    name: 'call to subscribe',
    weight: 1.1,
    isIn: hasAny(
      `(?:${ORDER}|(?:go|come|and) )su[bs]{1,2}c?ri?be?(?! to (?:th|a ))|sub(?:scribe)? back`,
      `like (?:this|my) (?:comment|page)|${ORDER}(?:like if|like and share|share this (?:video|page|link))`,
      '(?:please|pl[sz]) like|like please',
      '(?:i|me|we|us) (?:can )?(?:get|reach|hit)(?: to)? \\d+k? (?:subs~|followers|likes)',
      'підписуйтес~|підпишіт~|підпишис~|ставте лайк~',
      '(?:सब्सक्राइब|फॉलो|लाइक) (?:करें|करो|कीजिए)|subscribe kar~',
    ),
  },
  {
    name: 'call to visit',
    weight: 0.65,
    isIn: hasAny(
      'check (?:it |this |them )?out|check my|(?:search|look)(?: \\S+){0,2} on (?:google|youtube)',
      'just (?:type|search|google)|take a look at this|click (?:here|on|the|this|below)',
      `${ORDER}(?:visit|go to|join|download|sign up|register|search|google|donate|vote for me)`,
      'переходь~|перейдіть|тисн[иі]~|натисніть|заходьте|реєструйтес~|за посиланням',
      'क्लिक (?:करें|करो)|(?:डाउनलोड|रजिस्टर|जॉइन|विजिट) (?:करें|करो)',
    ),
  },
  {
    name: 'promotion',
    weight: 0.45,
    isIn: hasAny(`(?:check out|take a look at) (?:this|these|the|his|her|their) … ${OWN_WORK}`),
  },
  {
    name: 'appeal',
    weight: 0.45,
    isIn: hasAny(
      `${ORDER}(?:help (?:me|us)|vote|donate|support (?:me|us))|gofundme|indiegogo|kickstarter|patreon`,
      '(?:про)?голосуйте|задонатьте',
      '(?:वोट|दान) (?:करें|करो)',
    ),
  },
  {
    name: 'easy money',
    weight: 0.9,
    isIn: hasAny(
      '(?:make|making|earn~|get|win) … (?:money|cash|income|bitcoin|[$€£₹]\\d[\\d,.]{0,9}k?|\\d[\\d,.]{0,9} ?(?:\\$|dollars)) ' +
        '… (?:online|fast|easily|from home|at home|daily)',
      `${ORDER}(?:earn|make|win) (?:up to |over )?(?:[$€£₹]\\d+|(?:easy |real |extra )?(?:money|cash))`,
      'get rich|(?:double|triple) your|guaranteed (?:profit|income|return)s?|you(?: have|.ve)? won a',
      'claim your|free (?:money|gift|iphone|followers|spins|bitcoin|crypto)~',
      'заробля(?:й|йте)|(?:легк|швидк|пасивн)~ (?:заробіт|грош|дохід)~',
      'заробіт~ … (?:онлайн|інтернеті|вдома|вкладень)|ви виграли',
      'घर बैठे … (?:कमा|पैस)~|(?:पैसे|रुपये|लाखों) कमा(?:एं|ओ|इए)|ghar baithe|paise kama~',
    ),
  },
  {
    name: 'sales talk',
    weight: 0.7,
    isIn: hasAny(
      '(?:buy|order|shop|call|apply|act|join|register) (?:now|today)|buy cheap',
      '(?:promo|discount|coupon|bonus) code|limited (?:time )?offer|\\d\\d% off',
      'no (?:prescription|credit check|experience needed)',
      'купуйте|замовляйте|промокод~|без (?:вкладень|передоплати|довідок|відмови)|тільки сьогодні',
      'अभी (?:खरीदें|ऑर्डर|कॉल)|प्रोमो कोड|तुरंत लोन|मुफ्त (?:पाएं|रिचार्ज)',
    ),
  },
  {
    name: 'typical goods',
    weight: 0.4,
    isIn: hasAny(
      'casino~|viagra|cialis|forex|crypto~|bitcoin|betting|payday|replica|porn~|hot (?:girls|singles)',
      'gift ?cards?|giveaway|followers|subscribers|work~ from home|per (?:day|week)',
      'a (?:day|week) (?:from|working)',
      'казино|крипт~|кредит~ онлайн|підписник~|бонус~|(?:грн|доларів) (?:на|в|за) (?:день|тиждень)',
      'कैसीनो|सट्टा|लॉटरी|क्रिप्टो|बोनस',
    ),
  },
  {
    name: 'contact details',
    weight: 0.55,
    isIn: hasAny(
      '[\\w.+-]{1,64}@[\\w-]{1,63}\\.\\w+',
      '\\+\\d(?:[ ()-]{0,2}\\d){8,13}',
      '\\d{10,12}',
      '\\d{3}[ -]\\d{3}[ -]\\d{4}',
      '(?:telegram|телеграм~|instagram|twitter):? @\\w+',
    ),
  },
  {
    name: 'call to get in touch',
    weight: 0.65,
    isIn: hasAny(
      `${ORDER}(?:talk to|chat with|contact|message|text|call|dm|email|whatsapp|inbox) (?:me|us|him|her|mrs?|dr)`,
      '(?:contact|add|message|text) me (?:on|at|via)|(?:on|via) (?:whatsapp|telegram):? [+@]\\w+',
      'whatsapp:? \\+?\\d+',
      '(?:пиш(?:іть|и)|звертайтес~) … (?:приват|особист|директ|телеграм|вайбер|telegram|viber)~|телефонуйте',
      'дзвоніть',
      '(?:संपर्क|व्हाट्सएप|व्हाट्सऐप|कॉल|मैसेज) (?:करें|करो)',
    ),
  },
  {
    name: 'plea',
    weight: 0.2,
    isIn: hasAny('please?|pl[sz]+|(?:hey|hi) (?:guys|everyone)', 'будь ласка', 'कृपया'),
  },
];
