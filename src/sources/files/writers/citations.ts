import { toSingleLine } from '../../../text/html/characters.js';
import { textToLatex } from '../bibliographies/latex.js';
import { accessMarkOf } from '../restrictions/access-marks.js';
import { datePartsOf, isScholarly, namesOf, type ExportedArticle } from './exported-article.js';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

export function toBibtex(article: ExportedArticle): string {
  const [year, month, day] = datePartsOf(article);
  const latex = (text: string | null): string | null => text && `{${textToLatex(text)}}`;
  const verbatim = (link: string | null): string | null =>
    link && `{${link.replace(/[\\{}]/g, encodeURIComponent)}}`;
  const authors = namesOf(article).map((name) =>
    name.literal === undefined ? textToLatex(`${name.family}, ${name.given}`) : latex(name.literal),
  );
  const fields = {
    // The second pair of braces keeps styles from changing the letter case.
    title: `{${latex(article.title) ?? ''}}`,
    author: authors.length > 0 && `{${authors.join(' and ')}}`,
    journal: latex(article.venue),
    year,
    month: MONTHS[Number(month) - 1],
    day,
    doi: verbatim(article.doi),
    url: verbatim(article.url),
    pdf: verbatim(article.pdfUrl),
    language: latex(article.language),
    keywords: latex(article.tags.join(article.tags.some((tag) => tag.includes(',')) ? '; ' : ', ')),
    access: `{${accessMarkOf(article)}}`,
    // Readers take an @ at the start of a line for a new entry.
    abstract: latex(article.text)?.replace(/^[ \t]*@/gm, '{@}'),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = ${value},\n` : []));
  return `@${article.venue ? 'article' : 'misc'}{gleaner${article.id},\n${lines.join('')}}\n\n`;
}

export function toRis(article: ExportedArticle): string {
  const date = datePartsOf(article);
  const fields = {
    TY: isScholarly(article) ? 'JOUR' : 'ELEC',
    ID: `gleaner${article.id}`,
    TI: article.title,
    AU: namesOf(article).map((name) =>
      name.literal === undefined ? `${name.family}, ${name.given}` : `${name.literal},`,
    ),
    T2: article.venue,
    PY: date[0],
    DA: date.length > 1 ? `${date[0]}/${date[1]}/${date[2] ?? ''}/` : null,
    DO: article.doi,
    UR: article.url,
    L1: article.pdfUrl,
    LA: article.language,
    KW: article.tags,
    U1: accessMarkOf(article),
    AB: article.text,
  };
  const lines = Object.entries(fields).flatMap(([tag, values]) =>
    [values].flat().flatMap((value) => (value ? `${tag}  - ${toSingleLine(value)}\r\n` : [])),
  );
  return `${lines.join('')}ER  - \r\n\r\n`;
}

export function toCsl(article: ExportedArticle): object {
  const date = datePartsOf(article).map(Number);
  const author = namesOf(article);
  const item = {
    id: `gleaner${article.id}`,
    type: isScholarly(article) ? 'article-journal' : 'webpage',
    title: article.title,
    author: author.length > 0 && author,
    'container-title': article.venue,
    issued: date.length > 0 && { 'date-parts': [date] },
    DOI: article.doi,
    URL: article.url,
    language: article.language,
    keyword: article.tags.join(', '),
    abstract: article.text,
    custom: { access: accessMarkOf(article) },
  };
  return Object.fromEntries(Object.entries(item).filter(([, value]) => value));
}
