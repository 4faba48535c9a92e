import { anyOf } from '../any-of.js';
import { attributeOf, type Box, type Zone } from './boxes.js';

const MENU_NAME =
  /(?:^|[\s_-])(?:nav|navbar|navigation|menu|footer|contentinfo|breadcrumbs?|pagination|pager|share|social|tags|byline)(?:$|[\s_-])/i;
const RELATED_NAME = /related|see-?also|read-?also/i;
const ASIDE_NAME = /sidebar|complementary|most-?(?:read|popular)|(?:^|\s)comments(?:$|\s)/i;
const RELATED_LABELS = anyOf`
  see also | also see | read also | also read | read more | related | more on this | читайте (?:також|ще)
  вас (?:також )?може зацікавити | схожі (?:новини|статті|матеріали) | дивіться також | див\. також
  також (?:за темою|читайте) | за темою | пов.язані | (?:ये|यह|इसे|इन्हें) भी (?:पढ़|देख)
  (?:सं|सम्)(?:बं|बन्)धित
`;
const RELATED_LABEL = new RegExp(`^${RELATED_LABELS}`, 'i');

export function introducesRelated(text: string): boolean {
  return text.length <= 40 && RELATED_LABEL.test(text.normalize());
}

/** Stories and their teasers have headers too; the page's own is at most a few wrappers below the body. */
function isPageHeader({ tag, parent }: Box): boolean {
  if (tag !== 'header') return false;
  return parent?.tag === 'body' || (parent?.parent?.tag === 'body' && parent.tag === 'div');
}

export function zoneOf(box: Box, boxesInPage: number): Zone {
  const inherited = box.parent?.zone ?? 'content';
  if (!box.tag || inherited === 'menu' || box.tag === 'html' || box.tag === 'body') return inherited;
  // An element that was never closed, or a wrapper named after the menu or sidebar that it makes room for.
  if (box.end - box.start > Math.max(boxesInPage * 0.7, 500)) return inherited;
  if (box.tag === 'nav' || box.tag === 'footer' || isPageHeader(box)) return 'menu';
  const names = ['class', 'id', 'role'].map((name) => attributeOf(box, name) ?? '').join(' ');
  if (box.tag === 'aside') return RELATED_NAME.test(names) ? 'related' : 'aside';
  if (/(?:^|\s)(?:has|with|no)-/.test(names)) return inherited;
  if (RELATED_NAME.test(names)) return 'related';
  if (box.holdsMain) return inherited;
  if (MENU_NAME.test(names)) return 'menu';
  return ASIDE_NAME.test(names) ? 'aside' : inherited;
}
