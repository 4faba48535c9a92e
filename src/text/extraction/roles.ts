import { getOrInsert } from '../get-or-insert.js';
import type { PageElement } from './tree.js';

/**
 * What an element's tag and attributes suggest. They are only hints: a wrapper named `has-sidebar` may hold the
 * whole article, and on many sites the names mean nothing.
 */
export type Role =
  /** Never read. */
  | 'control'
  | 'hidden'
  /** Prose that is not the article, and may be longer than it: comments, consent notices. */
  | 'rival'
  /** Menus, sharing buttons, related links, advertisements, bylines. */
  | 'furniture'
  | 'caption'
  /** The summary under the headline. */
  | 'lead'
  | 'body'
  | 'plain';

// What text counts for inside such an element. Never nothing: the name may be wrong, and the article in there.
const TRUST: Record<Role, number> = {
  control: 0,
  rival: 0.03,
  hidden: 0.25,
  furniture: 0.25,
  caption: 0.25,
  lead: 1,
  body: 1,
  plain: 1,
};

export const trustIn = (role: Role): number => TRUST[role];
export const isSuspect = (role: Role): boolean => TRUST[role] < 1;

const words = (list: string): string[] => list.trim().split(/\s+/);
const rolesOf = (role: Role, list: string): [string, Role][] => words(list).map((word) => [word, role]);

const BY_TAG = new Map([
  ...rolesOf(
    'control',
    'head title script style svg template button select textarea input label canvas datalist noembed noframes map meta link',
  ),
  ...rolesOf('furniture', 'nav aside footer menu noscript form'),
  ...rolesOf('rival', 'dialog'),
  ...rolesOf('caption', 'figcaption'),
]);

const BY_ARIA_ROLE = new Map([
  ...rolesOf(
    'furniture',
    'navigation banner complementary contentinfo menu menubar search toolbar alert tooltip button',
  ),
  ...rolesOf('rival', 'dialog alertdialog'),
]);

// Found anywhere in a name.
const RIVAL =
  /comment(?!ary)|kommentar|komentar|coment|disqus|cookie|consent|gdpr|dsgvo|cmplz|footer|respond\b/;
const FURNITURE_STEMS = words(`
  sidebar related relacionad recommend newsletter subscri(?!ber) signup sign-up social shar(?:e|ing|iff) breadcrumb
  advert sponsor promo(?!t) outbrain taboola popular trending most-?(?:read|viewed) pagination pager navigation navbar
  byline author dateline timestamp postmeta metadata copyright disclaimer disclosure popup tooltip rollover modal overlay toolbar
  read-?(?:more|next|also) more-?(?:stories|articles|news|link|from) also-?(?:read|like) see-?also tagcloud masthead
  screen-?reader sr-only visually-?hidden no-?print nocontent editsection donat(?:e|ion) login feedback
  werbung anzeige reklam publicidad weiterlesen verwandt schlagw
`);
// Too short to be told inside other words.
const FURNITURE_WORDS = words(`
  nav menu ad ads adv banner widget meta tags categories cats date time posted published bio credit credits cta
  print follow likes rating vote next prev previous skip search rail aside tools actions btn button toc autor contact kontakt
`);
const FURNITURE = new RegExp(`${FURNITURE_STEMS.join('|')}|\\b(?:${FURNITURE_WORDS.join('|')})\\b`);
const CAPTION = /caption|bildunter|cutline|gallery|slideshow|(?:image|img|photo)-?desc/;
const LEAD = /\b(?:lead|lede|intro|standfirst|dek|deck|summary|excerpt|abstract|teaser|vorspann|chapo|perex)/;
const BODY = /(?:article|entry|post|story|news|blog|artikel)-*(?:body|content|text)\b|\bbody-?(?:text|copy)/;
const HIDING_CLASS = /(?:^|\s)(?:hidden|hide|d-none|is-hidden)(?:\s|$)/;
const SHOWING_CLASS = /[-:](?:block|flex|inline|grid)|visible/;
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
// Names that describe the post's subject or the layout around an element, not the element.
const INCIDENTAL =
  /^(?:tag|category|topic|format|type|status|has|no|with|without|is|not)[-_]|[:[]|^elementor-widget/;

function roleOfNames(names: string): Role {
  if (HIDING_CLASS.test(names) && !SHOWING_CLASS.test(names)) return 'hidden';
  const text = names
    .split(/\s+/)
    .filter((name) => !INCIDENTAL.test(name))
    .join(' ')
    .replace(/([a-z])(?=[A-Z\d])|_/g, '$1-')
    .toLowerCase();
  if (RIVAL.test(text)) return 'rival';
  if (FURNITURE.test(text)) return 'furniture';
  if (CAPTION.test(text)) return 'caption';
  if (LEAD.test(text)) return 'lead';
  return BODY.test(text) ? 'body' : 'plain';
}

/** `known` remembers names already judged, since a page repeats them many times. */
export function findRole(element: PageElement, known: Map<string, Role>): Role {
  let role = BY_TAG.get(element.tagName);
  if (role === 'control') return role;
  let names = '';
  for (const { name, value } of element.attrs) {
    if (name === 'class') names += ` ${value}`;
    // The id of a heading or section is often its title, which may hold any word.
    else if (name === 'id' && value.length < 30 && !/^(?:h\d|span|a)$/.test(element.tagName)) {
      names += ` ${value}`;
    } else if (name === 'role') role ??= BY_ARIA_ROLE.get(value);
    else if (name === 'hidden' || (name === 'style' && HIDING_STYLE.test(value))) role = 'hidden';
    else if (name === 'itemprop' && value.includes('articleBody')) return 'body';
  }
  if (names === '') return role ?? 'plain';
  const named = getOrInsert(known, names, () => roleOfNames(names));
  return named === 'rival' ? named : (role ?? named);
}
