import { anyOf } from '../any-of.js';
import { textOf, type Box } from './boxes.js';
import { attributeIn, elementsIn } from './tree.js';

// How a pointer to another story begins.
const POINTER_OPENINGS = anyOf`
  read (?:also|more|next) | also (?:read|see|watch) | see also | related(?: \p{L}+)? | more(?: on this)?
  don.t miss | recommended | you (?:may|might) (?:also )?like | lesen sie (?:auch|mehr|hier) | lies auch
  auch (?:interessant|lesen) | mehr zum thema | zum weiterlesen | (?:à )?lire aussi
  (?:lee|lea|leer) (?:también|más) | te puede interesar | leia (?:também|mais) | leggi anche
  (?:czytaj|zobacz|przeczytaj) (?:też|także|również|więcej) | читайте (?:також|также|ще) | дивіться також
  (?:यह|ये|इसे) भी पढ़ें | और पढ़ें | 相关阅读 | 延伸阅读 | 関連記事 | 관련 ?기사
`;
const POINTER = new RegExp(String.raw`^\P{L}*${POINTER_OPENINGS}\s*(?:[:：|>»→…!–-]|\.{3}|$)`, 'iu');

// Lines that are nothing but the label of a slot.
const SLOT_LABELS = anyOf`
  ads? | advert(?:isement|ising)? | sponsored(?: content| links)?
  (?:story|article) continues below(?: \p{L}+)? | comments? | share(?: this)?(?: \p{L}+)? | tweet | loading
  anzeige | werbung | teilen | publicité | publicidade? | pubblicità | reklama | реклама | поділитися
  поделиться | विज्ञापन | शेयर करें | 广告 | 広告 | 광고
`;
const LABEL = new RegExp(String.raw`^\P{L}*${SLOT_LABELS}\P{L}*$`, 'iu');

// The publisher speaking to the reader about itself.
const APPEAL_PHRASES = anyOf`
  \bsubscri(?:be|ption) | \bsign up\b | newsletter | \bfollow (?:us|him|her|them|@) | \blike us on
  your inbox | click here | (?:can|may) be reached at | \bcontact us\b | all rights reserved | ©
  \bcopyright | affiliate | this (?:entry|post) was posted | abonnier | folge?n? (?:sie )?uns | alle rechte
  abonnez | suivez-nous | suscr[ií]b | síguenos | inscreva-se | підпис(?:уйте|уйся) | підпишіться
  подпис(?:ывайте|ывайся) | सब्सक्राइब | फॉलो करें | 版权所有 | 無断転載 | 무단 ?전재
`;
const APPEAL = new RegExp(APPEAL_PHRASES, 'iu');

const MAX_LENGTH = 300;
const MAX_UNLINKED_LENGTH = 60;

/** A line that stands between paragraphs to label a slot or to send the reader elsewhere. */
export function isInterruption(line: Box): boolean {
  if (line.length > MAX_LENGTH || line.isInCode || line.tag === 'td' || line.tag === 'th') return false;
  const text = textOf(line);
  return (line.tag !== 'li' && LABEL.test(text)) || POINTER.test(text);
}

/** Only for the lines that end an article: in its middle, the same words may be its subject. */
export function isAppeal(line: Box): boolean {
  if (line.length > MAX_LENGTH) return false;
  if (elementsIn(line.element).some((link) => attributeIn(link, 'href')?.startsWith('mailto:'))) return true;
  // A full sentence with no link or emphasis is reporting, whatever words it uses.
  return (line.length <= MAX_UNLINKED_LENGTH || line.children.length > 0) && APPEAL.test(textOf(line));
}
