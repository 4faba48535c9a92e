import { escapeHtml } from '../html/escape.js';
import { HTML_ONLY } from '../html/sanitize.js';
import type { Box } from './boxes.js';

const VOID = new Set(['br', 'hr', 'img', 'source', 'wbr']);

function nameOf(box: Box): string {
  if (box.tag === 'amp-img') return 'img';
  // The sanitiser would unwrap an unknown block and run its words into the next.
  return box.tag === 'body' || box.tag.includes('-') ? 'div' : box.tag;
}

function writeStartTag(box: Box): string {
  const attributes = box.element.attrs.filter(({ name }) => name !== 'class' && /^[a-z-]+$/.test(name));
  if (box.isHtmlOnly) attributes.push({ name: HTML_ONLY, value: '' });
  return `<${nameOf(box)}${attributes.map(({ name, value }) => ` ${name}="${escapeHtml(value)}"`).join('')}>`;
}

/** The markup of a box without what was dropped from it. It is not yet sanitised. */
export function writeHtml(root: Box): string {
  let html = '';
  const pending: (Box | string)[] = [root];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === 'string') {
      html += next;
    } else if (next.isDropped || (next.length === 0 && !next.hasMedia && next.tag === 'div')) {
      // Text on both sides of a block stays apart.
      if (next.block === next) html += next.parent?.block.ownLength ? '<br>' : ' ';
    } else {
      html += writeStartTag(next);
      if (!VOID.has(nameOf(next))) pending.push(`</${nameOf(next)}>`);
      if (next.tag !== 'iframe') queueContent(next, pending);
    }
  }
  return html;
}

function queueContent(box: Box, pending: (Box | string)[]): void {
  let position = box.children.length - 1;
  for (const node of box.element.childNodes.toReversed()) {
    const child = box.children[position];
    if ('value' in node) pending.push(escapeHtml(node.value));
    if (node !== child?.element) continue;
    pending.push(child);
    position -= 1;
  }
}
