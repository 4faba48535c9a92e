// Publishers' BibTeX is only partly LaTeX: a bare %, &, _ or $ is usually meant as itself, and stays.
import { combining, latex2unicode } from 'unicode2latex';

const SYMBOLS: Partial<Record<string, string | { text?: string; math?: string }>> = {
  ...latex2unicode,
  '\\ ': ' ',
  '\\\\': ' ',
  '\\-': '',
  '\\mu': 'μ',
  '\\par': '\n\n',
  '\\textquotesingle': "'",
};
const ACCENTS: Partial<Record<string, string>> = { ...combining.tounicode, hat: '\u0302', widehat: '\u0302' };
const SWITCH =
  /^\\(?:em|it|bf|sc|rm|sf|tt|sl|[a-z]{2}(?:shape|series|family)|relax|protect|left|right|cyrchar)$/;
const ACCENTED = /\\(?:([`'^"~=.]) ?|([a-zA-Z]+)(?=[ {]) ?)(?:\{(\\[ij]|\p{L}) ?\}|(\\[ij]\b ?|\p{L}))/gu;
const MATH = /(?<!\\)\$(?!\s)((?:[^$\\]|\\.){1,300})(?<!\s)\$(?!\d)/g;
const TOKEN = /(\\[a-zA-Z]+)( ?)(?=(\{)?)|\\[^a-zA-Z]|-{2,3}|``|''|(?<=\S)~(?=\S)|[{}]/g;
const LIGATURES: Record<string, string> = { '--': '–', '---': '—', '``': '“', "''": '”', '~': ' ' };

function symbolFor(command: string): string | undefined {
  const symbol = SYMBOLS[command] ?? SYMBOLS[`\\cyrchar${command}`];
  return typeof symbol === 'object' ? (symbol.text ?? symbol.math) : symbol;
}

function raiseAndLower(math: string): string {
  return math.replace(
    /([_^])(?:\{([^{}]{1,20})\}|(\w))/g,
    (whole, mark: string, group?: string, one?: string) => {
      const moved = [...(group ?? one ?? '')].map((character) => symbolFor(`${mark}{${character}}`));
      return moved.includes(undefined) ? whole : moved.join('');
    },
  );
}

export function latexToText(latex: string): string {
  return latex
    .replace(MATH, (_, math: string) => raiseAndLower(math))
    .replace(/\\text(sub|super)script(\{[^{}]*\})/g, (_, side: string, group: string) =>
      raiseAndLower((side === 'sub' ? '_' : '^') + group).replace(/^[_^]/, ''),
    )
    .replace(/\\href\{[^{}]*\}/g, '')
    .replace(ACCENTED, (whole, sign?: string, word?: string, braced?: string, bare?: string) => {
      const accent = ACCENTS[sign ?? word ?? ''];
      return typeof accent === 'string'
        ? `{${(braced ?? bare ?? '').replace('\\', '').trim()}${accent}}`
        : whole;
    })
    .replace(TOKEN, (token, command?: string, space?: string, argument?: string) => {
      if (!command) {
        return token.startsWith('\\') ? (symbolFor(token) ?? token.slice(1)) : (LIGATURES[token] ?? '');
      }
      const symbol = symbolFor(command);
      // The space that ends \ss is not printed, whereas the one after \alpha is meant.
      if (symbol !== undefined) {
        return /^[\p{Script=Latin}\p{Script=Cyrillic}]$/u.test(symbol) ? symbol : symbol + space;
      }
      if (/^\\(?:La|Bib)?TeX$/.test(command)) return command.slice(1) + space;
      return argument || SWITCH.test(command) ? '' : command.slice(1) + space;
    })
    .normalize('NFC');
}

const ESCAPES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '{': '\\textbraceleft{}',
  '}': '\\textbraceright{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
};

/** Letters stay as they are, in UTF-8. */
export function textToLatex(text: string): string {
  return text
    .replace(/[\\{}~^<>&%$#_]/g, (sign) => ESCAPES[sign] ?? `\\${sign}`)
    .replace(/([-`'])(?=\1)/g, '$1{}');
}
