// The names under which different services know one scholarly work.
import type { Publication } from '../../sources/index.js';

const ARXIV_PREFIX =
  /10\.48550\/arxiv\.|(?:oai:)?arxiv(?:\.org)?:|https?:\/\/(?:www\.|export\.)?arxiv\.org\/(?:abs|pdf|html)\//;
const ARXIV_NUMBER = /\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?\/\d{7}/;
const ARXIV_ID = new RegExp(`^(?:${ARXIV_PREFIX.source})(${ARXIV_NUMBER.source})(?!\\d)`, 'i');
const FAMILIES_KEPT = 10;
/** A shorter title is too easily used twice by one person. */
const TELLING_TITLE_LENGTH = 16;
/** A title made of these and of numbers alone names a section of a journal, not a work. */
const GENERIC_WORDS = new Set(
  `a about abstract abstracts acknowledgements acknowledgments an and announcement announcements annual author authors
  back board book books call chief comment commentary comments conclusion conclusions contents correction corrections
  correspondence corrigendum cover discussion editor editorial editors errata erratum for foreword from front guest in
  index information introduction issue letter letters matter message news note notes notice obituary of on papers preface
  president rejoinder reply report response retraction review reviewers reviews s section special summary table the this
  to untitled volume welcome вступ передмова від редакції редактора редакційна стаття слово рецензія संपादकीय सम्पादकीय
  प्रस्तावना भूमिका`.split(/\s+/),
);

function wordsOf(text: string): string[] {
  // Only Latin accents go: in other scripts a mark makes another letter.
  const plain = text.normalize('NFKD').replace(/(?<=[a-z])[\u0300-\u036f]+/gi, '');
  return (
    plain
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** Without its version or subject class. */
export function arxivIdOf({ doi, externalId, url, pdfUrl }: Publication): string | null {
  const id = [doi, externalId, url, pdfUrl].map((name) => ARXIV_ID.exec(name ?? '')?.[1]).find(Boolean);
  return id?.toLowerCase().replace(/\.[a-z]{2}\//, '/') ?? null;
}

/** arXiv's DOI names the preprint of a work that may have a publisher's too. */
export function publisherDoiOf({ doi }: Publication): string | null {
  return doi?.startsWith('10.48550/arxiv.') ? null : doi;
}

/** The same for "Ada B. Sample", "Sample, Ada" and "Sample AB". */
function familyNameOf(author: string): string | undefined {
  const parts = (author.split(',', 1)[0] ?? '').split(' ');
  const isAffix = (part: string): boolean =>
    /^(?:(?:\p{Lu}[.-]{0,2}){1,3}|[JS]r\.?|\d\w*|\(.*\))?$/u.test(part);
  // In a name that is all capitals, "LI" is no pair of initials.
  const family = /\p{Ll}/u.test(author) ? parts.findLast((part) => !isAffix(part)) : undefined;
  return wordsOf(family ?? parts.findLast((part) => part.replaceAll('.', '').length > 1) ?? '').at(-1);
}

export function familyNamesOf({ authors }: Publication): string[] {
  return authors.slice(0, FAMILIES_KEPT).flatMap((author) => familyNameOf(author.slice(0, 200)) ?? []);
}

/** The title without case, accents, spaces or punctuation; null if it could not tell a work by these authors. */
export function workTitleOf({ title }: Publication, families: string[]): string | null {
  if (families.length === 0) return null;
  const words = wordsOf(title);
  if (words.every((word) => GENERIC_WORDS.has(word) || /^\d+$/.test(word))) return null;
  const letters = words.join('');
  return letters.length >= TELLING_TITLE_LENGTH || families.length > 1 ? letters : null;
}

/** Whether most names of the shorter list are in the other. Services cut long lists short. */
export function familiesAgree(first: string, second: string): boolean {
  if (first === '' || second === '') return false;
  const [a, b] = [new Set(first.split(' ')), new Set(second.split(' '))];
  return [...a].filter((name) => b.has(name)).length * 2 > Math.min(a.size, b.size);
}
