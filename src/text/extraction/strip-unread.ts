// A whole comment opener, or the start of an element whose content no reader sees.
const OPENING = /<!--|<(script|style|svg)(?=[\s>])[^<>]*>/gi;
const CLOSING: Record<string, RegExp> = {
  comment: /--!?>/g,
  script: /<\/script[\s>]/gi,
  style: /<\/style[\s>]/gi,
  svg: /<\/?svg[\s>]/gi,
};

/**
 * Empties scripts, styles, drawings and comments, but keeps JSON-LD. They are about half of a typical page, and
 * searching for their ends is far cheaper than parsing them.
 */
export function stripUnread(html: string): string {
  let kept = '';
  let keptUpTo = 0;
  const unclosed = new Set<string>();
  OPENING.lastIndex = 0;
  for (let opening = OPENING.exec(html); opening; opening = OPENING.exec(html)) {
    const kind = opening[1]?.toLowerCase() ?? 'comment';
    if (unclosed.has(kind) || (kind === 'svg' && opening[0].endsWith('/>'))) continue;
    const contentStart = OPENING.lastIndex;
    const closer = CLOSING[kind] as RegExp;
    // `<!-->` is a whole comment.
    closer.lastIndex = kind === 'comment' ? contentStart - 2 : contentStart;
    const closing = closer.exec(html);
    if (!closing) unclosed.add(kind);
    // A drawing inside a drawing is left to the parser.
    if (!closing || (kind === 'svg' && closing[0][1] !== '/')) continue;
    OPENING.lastIndex = Math.max(closing.index, contentStart);
    if (closing.index <= contentStart || /ld\+json/i.test(opening[0])) continue;
    kept += html.slice(keptUpTo, contentStart);
    keptUpTo = closing.index;
  }
  return kept + html.slice(keptUpTo);
}
