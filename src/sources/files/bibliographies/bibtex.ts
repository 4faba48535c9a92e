// BibTeX libraries hold the whole file and follow TeX, which cuts an abstract at its first bare %.
import { normalizeDoi } from '../../doi.js';
import { spokenName } from '../../formats/names.js';
import type { RawPublication } from '../../publication.js';
import { linesOf, MAX_ROW_CHARACTERS, ROW_TOO_LONG } from '../file-text.js';
import { restrictionOfCitation } from '../restrictions/access-marks.js';
import type { ArticleRow, BadRow } from '../rows.js';
import { bestDate, splitKeywords, withinYear, withoutMarkup } from './details.js';
import { latexToText } from './latex.js';

type Values = Map<string, string>;

const STARTS_ENTRY = /^\s*@[a-z]+\s*(?:[{(]|$)/i;
const MAX_STRINGS = 100_000;

/** Where the brace or quote at `start` is closed; -1 if it never is. */
function closerOf(text: string, start: number, { hasEscapes = true } = {}): number {
  const isQuoted = text[start] === '"';
  let depth = isQuoted ? 0 : 1;
  for (let at = start + 1; at < text.length; at++) {
    const character = text[at];
    if (character === '\\' && hasEscapes) at++;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0 && !isQuoted) return at;
    else if (character === '"' && isQuoted && depth === 0) return at;
  }
  // A Windows path may end in a backslash.
  return hasEscapes ? closerOf(text, start, { hasEscapes: false }) : -1;
}

/** Reads the entries in a piece of the file that begins with one. */
class EntryScanner {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly strings: Values,
  ) {}

  *entries(line: number): Generator<ArticleRow | BadRow> {
    for (let start; (start = this.take(/\s*@([a-z]+)\s*([{(])/iy));) {
      const type = start[1]?.toLowerCase();
      if (type === 'comment' || type === 'preamble') return;
      // The key may be missing, and some exporters put spaces in it.
      const key = type === 'string' ? undefined : this.take(/([^,={}]*),/y)?.[1];
      const fields = this.fields();
      if (!fields || !this.take(/[})]/y)) {
        const near = JSON.stringify(this.text.slice(this.at, this.at + 30).trim());
        return yield {
          line,
          problem: `The entry has an unclosed brace or quote, or a field with no "=", at ${near}.`,
        };
      }
      const restriction = restrictionOfCitation(key, fields.get('access'));
      if (type !== 'string') yield { line, publication: toPublication(fields), restriction };
      else if (this.strings.size < MAX_STRINGS) {
        fields.forEach((value, name) => this.strings.set(name, value));
      }
    }
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private fields(): Values | null {
    const fields: Values = new Map();
    for (;;) {
      while (this.take(/[\s,]+|%.*/y));
      const name = this.take(/([^,={}"%\n]{1,80})=/y)?.[1];
      if (name === undefined) return fields;
      const value = this.value();
      if (value === null) return null;
      const key = name.trim().toLowerCase();
      if (key === 'keywords' && fields.has(key)) fields.set(key, `${fields.get(key)};${value}`);
      else if (value.trim() !== '' && !fields.has(key)) fields.set(key, value);
    }
  }

  private value(): string | null {
    let value = '';
    do {
      if (this.take(/\s*(?=[{"])/y)) {
        const end = closerOf(this.text, this.at);
        if (end < 0) return null;
        value += this.text.slice(this.at + 1, end);
        this.at = end + 1;
      } else {
        const word = this.take(/\s*([^,#})\n]*)/y)?.[1]?.trim() ?? '';
        value += this.strings.get(word.toLowerCase()) ?? word;
      }
      if (value.length > MAX_ROW_CHARACTERS) return null;
    } while (this.take(/\s*#/y));
    return value;
  }
}

function splitOutsideBraces(text: string, separator: RegExp): string[] {
  const parts = [''];
  let depth = 0;
  for (const piece of text.split(new RegExp(`(\\\\.|[{}]|${separator.source})`, 'i'))) {
    if (piece === '{') depth++;
    if (piece === '}') depth--;
    if (depth === 0 && !piece.startsWith('\\') && separator.test(piece)) parts.push('');
    else parts[parts.length - 1] += piece;
  }
  return parts;
}

function plain(latex: string): string {
  const paragraphs = latex.split(/\n[ \t]*\n/).map((paragraph) => paragraph.replace(/\s+/g, ' '));
  return latexToText(withoutMarkup(paragraphs.join('\n\n'))).trim();
}

function toPublication(fields: Values): RawPublication {
  const first = (...names: string[]): string | undefined =>
    names.map((name) => fields.get(name)).find(Boolean);
  const text = (...names: string[]): string | undefined => plain(first(...names) ?? '') || undefined;
  const verbatim = (name: string): string | undefined =>
    first(name)
      ?.replace(/\\url|[\\{}]/g, '')
      .trim();
  const link = (name: string): string | undefined => /https?:\/\/\S+/.exec(verbatim(name) ?? '')?.[0];

  const doi = normalizeDoi(verbatim('doi'));
  const eprint = verbatim('eprint');
  const isArxiv = eprint && !link('eprint') && /arxiv/i.test(first('archiveprefix', 'eprinttype') ?? '');
  const year = /\d{4}/.exec(first('year') ?? '')?.[0];
  const monthAndDay = first('month') && [text('month'), text('day')].join(' ').trim();
  const names = splitOutsideBraces((first('author', 'editor') ?? '').replace(/\s+/g, ' '), / and /i);
  return {
    title: [text('title'), text('subtitle')].filter(Boolean).join(': '),
    authors: names
      .map((name) => spokenName(splitOutsideBraces(name, /,/).map(plain)))
      .filter((name) => name !== 'others'),
    url:
      link('url') ??
      link('howpublished') ??
      (isArxiv ? `https://arxiv.org/abs/${eprint}` : doi && `https://doi.org/${doi}`),
    doi,
    venue: text('journal', 'journaltitle', 'booktitle', 'school', 'institution'),
    language: text('language', 'langid'),
    text: text('abstract', 'abstractnote'),
    pdfUrl: link('pdf') ?? (/pdf/i.test(eprint ?? '') ? link('eprint') : undefined),
    tags: ['author_keywords', 'keywords', 'keyword'].flatMap((name) => splitKeywords(text(name) ?? '')),
    ...bestDate([
      year,
      text('date')?.replace(/(?<=^\d{4}[-\d]*)\/\d{4}.*/, ''),
      withinYear(year, monthAndDay),
    ]),
  };
}

/** An entry ends where a line begins the next one, so a missing brace spoils only its own. */
export async function* readBibtex(pieces: AsyncIterable<string>): AsyncGenerator<ArticleRow | BadRow> {
  const strings: Values = new Map();
  let entry = { line: 0, text: '' };
  const finish = (): Iterable<ArticleRow | BadRow> =>
    entry.text.length > MAX_ROW_CHARACTERS
      ? [{ line: entry.line, problem: ROW_TOO_LONG }]
      : new EntryScanner(entry.text, strings).entries(entry.line);

  for await (const { line, text } of linesOf(pieces)) {
    // Joined downloads put one entry right behind the last brace of another.
    for (const part of text.split(/(?<=^\s?\},?\s?)(?=@[a-z]+\s?\{)/i)) {
      if (STARTS_ENTRY.test(part)) {
        yield* finish();
        entry = { line, text: '' };
      }
      if (entry.line > 0 && entry.text.length <= MAX_ROW_CHARACTERS) entry.text += `${part}\n`;
    }
  }
  yield* finish();
}
