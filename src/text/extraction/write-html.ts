import { findElementRule } from '../html/elements.js';
import { escapeHtml } from '../html/escape.js';
import { HTML_ONLY } from '../html/sanitize.js';
import type { Box } from './boxes.js';

function nameOf(box: Box): string {
  if (box.tag === 'amp-img') return 'img';
  // The sanitiser would unwrap an unknown block and run its words into the next.
  return box.tag === 'body' || box.tag.includes('-') ? 'div' : box.tag;
}

/** The markup of a box without what was dropped from it. It is not yet sanitised. */
export function writeHtml(box: Box): string {
  if (box.isDropped || (box.length === 0 && !box.hasMedia && box.tag === 'div')) {
    if (box.block !== box) return '';
    // Text on both sides of a block stays apart.
    return box.parent?.block.ownLength ? '<br>' : ' ';
  }
  const tag = nameOf(box);
  const attributes = box.element.attrs.filter(({ name }) => name !== 'class' && /^[a-z-]+$/.test(name));
  if (box.isHtmlOnly) attributes.push({ name: HTML_ONLY, value: '' });
  let html = `<${tag}${attributes.map(({ name, value }) => ` ${name}="${escapeHtml(value)}"`).join('')}>`;
  for (const part of box.content) html += typeof part === 'string' ? escapeHtml(part) : writeHtml(part);
  return findElementRule(tag)?.isVoid ? html : `${html}</${tag}>`;
}
