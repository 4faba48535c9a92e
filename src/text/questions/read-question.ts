import type { BuiltInType } from '../entities/index.js';
import { forms } from '../entities/sentence-view.js';
import { tokenize, type Token } from '../language/index.js';
import { takePeriod, type Period } from './periods.js';

export interface Question {
  /** What kind of thing is asked for. Null: anything that has a name. */
  type: BuiltInType | null;
  period: Period | null;
  /** What an article must speak of. */
  words: Token[];
}

type Clues = [BuiltInType, Set<string>][];

const QUESTION_WORDS: Clues = [
  ['PERSON', forms('who whom whose хто кого кому ким чий कौन किसने किसे किसको किससे किसका किसकी किसके')],
  ['PLACE', forms('where де куди звідки कहाँ कहां किधर')],
  ['DATE', forms('when коли कब')],
];
const WHAT = forms('what which що який яка яке які якого якої якому якій яку क्या किस किन कौन');
const KINDS: Clues = [
  ['PERSON', forms('person людина особа व्यक्ति')],
  [
    'PLACE',
    forms(
      'country city town place state region країна країні країну країни місто місті міста देश शहर राज्य जगह',
    ),
  ],
  [
    'ORGANIZATION',
    forms(`company organization organisation firm bank party team
      компанія компанію організація банк партія команда कंपनी संगठन संस्था बैंक पार्टी टीम`),
  ],
  ['EVENT', forms('event подія घटना आयोजन')],
  ['DATE', forms('date day year month дата дня числа року році तारीख दिन साल')],
];
/** Verbs that a question uses for whatever an article says more exactly. */
const VAGUE = forms(`go goes went gone going happen happened happens occur occurred held take took place
  був була було були їздив їздила поїхав поїхала сталося сталася стався відбувся відбулася відбулося відбудеться
  गया गए गई गईं हुआ हुई हुए होगा होगी आया आई आए किया सा सी`);

/** Null when the text has no question word. */
export function readQuestion(text: string, now: Date): Question | null {
  const { period, rest } = takePeriod(text, tokenize(text), now);
  const at = rest.findIndex((token) => WHAT.has(token.norm) || typeOf(QUESTION_WORDS, token));
  const asking = rest[at];
  if (!asking) return null;
  const kind = WHAT.has(asking.norm)
    ? rest.slice(at + 1, at + 3).find((token) => typeOf(KINDS, token))
    : undefined;
  const words = rest.filter(
    (token) => token !== asking && token !== kind && !token.isStop && !VAGUE.has(token.norm),
  );
  const type = kind ? typeOf(KINDS, kind) : typeOf(QUESTION_WORDS, asking);
  return { type, period, words: [...new Map(words.map((word) => [word.stem, word])).values()] };
}

function typeOf(clues: Clues, { norm }: Token): BuiltInType | null {
  return clues.find(([, words]) => words.has(norm))?.[0] ?? null;
}
