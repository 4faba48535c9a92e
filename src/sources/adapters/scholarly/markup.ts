import { findElementRule } from '../../../text/html/elements.js';
import { escapeHtml } from '../../../text/html/escape.js';
import { sanitizeHtml } from '../../../text/html/sanitize.js';
import type { RawPublication } from '../../publication.js';

// JATS's and Elsevier's names for what HTML has too.
const HTML_NAMES = new Map(
  Object.entries({
    title: 'h3',
    'section-title': 'h3',
    sec: 'div',
    para: 'p',
    'simple-para': 'p',
    italic: 'i',
    bold: 'b',
    underline: 'u',
    monospace: 'code',
    inf: 'sub',
    list: 'ul',
    'list-item': 'li',
    break: 'br',
    'disp-quote': 'blockquote',
    'disp-formula': 'div',
  }),
);
const TAG = /^<(\/?)(?:[a-z\d]+:)?([a-z][\w-]*)(\s[^<>]*|\/)?>$/i;
const END_TAG = /<\/(?:[a-z\d]+:)?([a-z][\w-]*)\s*>/gi;
const ESCAPED_TAG = /&lt;(\/?[a-z](?:[^&<>]|&(?!lt;|gt;)){0,500})&gt;/gi;
const OPENING_WORD = /^((?:\s|<[^<>]*>){0,500})(abstract|summary)/i;
// Text taken from PDFs often has its dash in the wrong encoding.
const PUNCTUATION = /^((?:<\/\w+>)?) ?(?:[:.–—]|-(?=[ A-Z])|â€[”“])/;
const END_OF_LINE = /^[ \t]*(?:\r?\n\s*[^\sa-z]|$|<(?:\/h\d|\/p|br|p|div)\b)/;
const CAPITAL = /^(?:\s|<[^<>]*>){0,500}[\p{Lu}\d]/u;

/** Publishers deposit HTML escaped once too often. */
function reviveTags(markup: string): string {
  const once = markup.replace(/&amp;(?=#?\w{2,8};)/g, '&');
  if (!/&lt;\/[a-z][\w:-]*&gt;/i.test(once)) return once;
  return once.replace(ESCAPED_TAG, (_, inner: string) => `<${inner.replaceAll('&quot;', '"')}>`);
}

/** JATS, MathML, HTML or plain text as HTML, not yet sanitised. A formula becomes its symbols in a row. */
function toHtml(given: string): string {
  const markup = reviveTags(given);
  const closed = new Set(Array.from(markup.matchAll(END_TAG), (tag) => tag[1]?.toLowerCase()));
  let html = '';
  let isInFormula = false;
  for (const piece of markup.split(/(<[^<>]*>)/)) {
    const [, slash, written = '', attributes = ''] = TAG.exec(piece) ?? [];
    const name = written.toLowerCase();
    // In "a<b and c>d" there is no tag: nothing closes it.
    const needsNoEnd = name === 'p' || attributes.endsWith('/') || findElementRule(name)?.isVoid;
    if (!closed.has(name) && !needsNoEnd) {
      if (!piece.startsWith('<!--')) html += (isInFormula ? piece.trim() : piece).replaceAll('<', '&lt;');
      continue;
    }
    if (name === 'math') isInFormula = !slash && !attributes.endsWith('/');
    // TeX beside MathML is the same formula again.
    const htmlName =
      name === 'tex-math' && closed.has('math') ? 'annotation' : (HTML_NAMES.get(name) ?? name);
    const rule = findElementRule(htmlName);
    if (rule && (rule.isVoid || !attributes.endsWith('/'))) html += `<${slash}${htmlName}${attributes}>`;
  }
  return html;
}

/** Drops "Abstract" as a heading, but not as the first word of "Abstract algebra is…". */
function removeHeading(html: string, title: string): string {
  const [opening, before = '', word = ''] = OPENING_WORD.exec(html) ?? [];
  if (!opening) return html;
  const rest = html.slice(opening.length);
  const body = rest.replace(PUNCTUATION, '$1');
  // "Abstract Meaning Representation" is a term, which the title then has too.
  const startsSentence = CAPITAL.test(rest) && !title.toLowerCase().includes(word.toLowerCase());
  if (body === rest && !END_OF_LINE.test(rest) && !startsSentence) return html;
  // The heading's own element would stay behind, empty.
  return (before + body).replace(/<(h\d|p|b|strong)(?:\s[^<>]*)?>\s*<\/\1>/, '');
}

function toPlainText(markup: string): string {
  return /[<&]/.test(markup) ? sanitizeHtml(toHtml(markup), null).text : markup;
}

/** Makes the title, venue and keywords plain, and the abstract HTML without its heading. */
export function cleanWork<Work extends RawPublication>(work: Work): Work {
  const title = toPlainText(work.title ?? '');
  const html = work.html ? toHtml(work.html) : work.text && `<p>${escapeHtml(work.text)}</p>`;
  return {
    ...work,
    title,
    venue: work.venue && toPlainText(work.venue),
    authors: work.authors?.map(toPlainText),
    tags: work.tags?.map(toPlainText),
    html: html && removeHeading(html, title),
    text: undefined,
  };
}
