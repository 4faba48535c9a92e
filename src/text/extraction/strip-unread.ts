// Every tag is matched whole, so that `<script>` in an attribute's value is not taken for one. All that follows
// the name is optional, so the pattern never backtracks.
const OPENING = /<!--|<([a-z][^\s/>]*)(?:[^>=]+|=\s*(?:"[^"]*"|'[^']*')?){0,500}>?/gi;
const COMMENT = '!';
const CLOSING = new Map([
  [COMMENT, /--!?>|(?<=<!---?)>/g],
  ['script', /<\/script[\s/>]/gi],
  ['style', /<\/style[\s/>]/gi],
  ['svg', /<\/?svg[\s/>]/gi],
  ['title', /<\/title[\s/>]/gi],
  ['textarea', /<\/textarea[\s/>]/gi],
]);
// What looks like a tag in these is text.
const KEPT = new Set(['title', 'textarea']);

/**
 * Empties scripts, styles, drawings and comments, but keeps JSON-LD. They are about half of a typical page, and
 * searching for their ends is far cheaper than parsing them.
 */
export function stripUnread(html: string): string {
  let kept = '';
  let keptUpTo = 0;
  OPENING.lastIndex = 0;
  for (let opening = OPENING.exec(html); opening; opening = OPENING.exec(html)) {
    const kind = opening[1]?.toLowerCase() ?? COMMENT;
    const closer = CLOSING.get(kind);
    if (!closer || (kind === 'svg' && opening[0].endsWith('/>'))) continue;
    const contentStart = OPENING.lastIndex;
    closer.lastIndex = contentStart;
    const closing = closer.exec(html);
    if (!closing) break;
    // A drawing inside a drawing is left to the parser.
    if (kind === 'svg' && !closing[0].startsWith('</')) continue;
    OPENING.lastIndex = closing.index;
    if (KEPT.has(kind) || /ld\+json/i.test(opening[0])) continue;
    kept += html.slice(keptUpTo, contentStart);
    keptUpTo = closing.index;
  }
  return kept + html.slice(keptUpTo);
}
