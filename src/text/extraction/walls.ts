import { anyOf } from '../any-of.js';
import { attributeIn, type PageElement } from './tree.js';

/** What a site may show in place of an article. */
export type Wall = 'login' | 'consent' | 'bot-check';

// A wall says little. Past this many characters, a page is an article whatever it is about.
const MAX_WALL_TEXT = 1000;
const MAX_NOTICE_TEXT = 3000;
const BOT_TITLE = /^(?:just a moment|attention required|access denied|security check)\W*(?:$|\|)/i;
const BOT_CHECK_PHRASES = anyOf`
  (?:are you|you(?:'re| are) not) a (?:ro)?bot | (?:you are|are you) (?:a )?human | checking your browser
  unusual (?:traffic|activity) from | enable (?:javascript|js) | ви не робот | вы не робот
  перевірка браузера | रोबोट नहीं | kein roboter
`;
const BOT_CHECK = new RegExp(BOT_CHECK_PHRASES, 'i');
const CONSENT_TITLE =
  /before you continue|cookie|consent|privacy|datenschutz|zustimmung|згод|конфіденційн|सहमति|कुकी/i;
const COOKIES = /cookie|кукі|कुकी/gi;
const LOGIN_PHRASES = anyOf`
  \b(?:log|sign) ?in to (?:continue|read|view) | subscribe to (?:continue|read)
  (?:subscribers|members) only | увійдіть, щоб | лише для передплатників
  पढ़ने के लिए (?:लॉग ?इन|सब्सक्राइब)
`;
const LOGIN = new RegExp(LOGIN_PHRASES, 'i');
const LOGIN_TITLE =
  /^(?:log ?in|sign ?in|anmelden|anmeldung|connexion|вхід|увійти|вход|लॉग ?इन|登录|ログイン)(?:$| to | ?[|–—-] )/i;

/** `title` and `text` are those that extraction found among `elements`. */
export function findWall(elements: PageElement[], title: string, text: string): Wall | null {
  if (text.length > MAX_NOTICE_TEXT) return null;
  const has = (attribute: string, value: RegExp): boolean =>
    elements.some((element) => value.test(attributeIn(element, attribute) ?? ''));
  const speaksOfCookies = (text.match(COOKIES)?.length ?? 0) >= 2;
  if (has('action', /consent/i) && (speaksOfCookies || text === '')) return 'consent';
  if (text.length > MAX_WALL_TEXT) return null;
  const asksToAccept = speaksOfCookies && /accept|agree|akzept|прийня|स्वीकार/i.test(text);
  if (CONSENT_TITLE.test(title) && (text === '' || asksToAccept)) return 'consent';
  if (BOT_TITLE.test(title) || BOT_CHECK.test(`${title} ${text}`)) return 'bot-check';
  if (LOGIN_TITLE.test(title) || LOGIN.test(text)) return 'login';
  // Many articles have a sign-in box or a captcha for comments, so these count only where there is next to no text.
  if (text.length > MAX_WALL_TEXT / 5) return null;
  if (has('type', /^password$/i)) return 'login';
  return has('class', /captcha|turnstile/i) || has('id', /captcha|^challenge-/i) ? 'bot-check' : null;
}
