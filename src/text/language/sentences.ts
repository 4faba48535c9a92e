import type { Token } from './tokenize.js';

export interface Sentence {
  /** Offsets in the text, with the sentence's quotation marks and closing punctuation. */
  start: number;
  end: number;
  tokens: Token[];
}

const ABBREVIATIONS = new Set(
  `mr mrs ms dr prof st sen rep gov gen col lt sgt capt rev jr sr inc ltd co corp vs fig al approx
   jan feb aug sept oct nov dec вул ім проф акад див обл тис просп ст डॉ प्रो
   बी सी डी एफ जी एच जे के एल एम एन पी क्यू आर एस टी यू वी डब्ल्यू एक्स वाई जेड`.split(/\s+/),
);

/** Parts a text at line breaks and at full stops, dandas and their kin. `tokens` are the text's own. */
export function splitSentences(text: string, tokens: readonly Token[]): Sentence[] {
  const sentences: Sentence[] = [];
  let first = 0;
  let start = 0;
  tokens.forEach((token, index) => {
    const next = tokens[index + 1];
    const end = next ? endBetween(text, token, next) : text.length;
    if (end === null) return;
    const span = text.slice(start, end);
    sentences.push({
      start: end - span.trimStart().length,
      end: start + span.trimEnd().length,
      tokens: tokens.slice(first, index + 1),
    });
    first = index + 1;
    start = end;
  });
  return sentences;
}

function endBetween(text: string, token: Token, next: Token): number | null {
  if (next.start - token.end === 1 && text[token.end] === ' ') return null;
  const gap = text.slice(token.end, next.start);
  const lineBreak = gap.indexOf('\n');
  if (lineBreak >= 0) return token.end + lineBreak;
  // Many keyboards lack the danda.
  if (token.script === 'devanagari' && /^ ?\|/.test(gap)) return token.end + gap.indexOf('|') + 1;
  // Hindi sites often leave out the space after a full stop. Before it stands a verb; an initial or a title is no verb.
  if (gap === '.' && token.script === 'devanagari' && next.script === 'devanagari') {
    return /[ाीेैंए]$/.test(token.norm) && !isAbbreviation(token) ? next.start : null;
  }
  const stop = /[।॥。！？؟۔]+["'”’»」)]*|[.!?…]["'”’»)\]]{0,3}(?=\s)/.exec(gap);
  if (!stop || /^\p{Ll}/u.test(next.text)) return null;
  if (gap.startsWith('. ') && isAbbreviation(token)) return null;
  return token.end + stop.index + stop[0].length;
}

function isAbbreviation(token: Token): boolean {
  if (token.script === 'digits') return false;
  return token.text.length === 1 || token.text.includes('.') || ABBREVIATIONS.has(token.norm);
}
