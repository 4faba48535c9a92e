// The index by date, type and term that Kumar's "Talking Agent" notes (2003) propose.
import { z } from 'zod';
import { readEntityTypes } from '../../pipeline/index.js';
import {
  checkInput,
  MAX_PAGE_SIZE,
  paced,
  pageSize,
  Refusal,
  shortText,
  type Context,
} from '../../platform/index.js';
import { normalize, phraseKey, tokenize } from '../../text/language/index.js';
import { periodOfDate, type Period } from '../../text/questions/index.js';
import { readSlice, type ArchivedArticle } from './read-slice.js';

export interface ArchiveCell {
  date: string;
  /** Null in the cells of a term that names no entity. */
  entityId: string | null;
  mentionCount: number | null;
  articleIds: string[];
}

type Name = ArchivedArticle['names'][number];
type NamesOf = (article: ArchivedArticle) => (Name | null)[];

const LATEST_DAYS = 7;
const MAX_PAGES = 20;
const coordinates = z.object({
  date: shortText().nullish(),
  type: shortText(50).toUpperCase().nullish(),
  term: shortText().nullish(),
});

export async function browseArchive(
  ctx: Context,
  request: { first?: number | null },
): Promise<{ cells: ArchiveCell[]; isComplete: boolean }> {
  const size = pageSize(request);
  const { date, type, term } = checkInput(coordinates, request);
  const ownType = type === '*' ? null : type;
  if (ownType && !(await readEntityTypes(ctx.db)).has(ownType)) {
    throw new Refusal('BAD_USER_INPUT', `There is no entity type ${ownType}.`);
  }
  const { query, matches, isValue } = readTerm(term ?? '*');
  const isOfType = (name: Name): boolean => !ownType || name.types.includes(ownType);
  const slice = { period: readDates(date ?? '*'), limit: MAX_PAGE_SIZE };
  const named = new Set<string>();
  async function noteNamed(articles: ArchivedArticle[]): Promise<void> {
    for await (const { names } of paced(articles)) {
      for (const name of names) {
        if (!named.has(name.entityId) && isOfType(name) && matches(name.text)) named.add(name.entityId);
      }
    }
  }

  const byWords = { ...slice, query, filter: { entityType: ownType } };
  if (isValue) await noteNamed((await readSlice(ctx, byWords)).articles);
  // One entity is followed under all its names, in every language.
  const byEntity = named.size === 1 && { ...slice, query: null, filter: { entityId: [...named][0] } };
  const showsCompany = isValue && (type === '*' || named.size === 0);
  const isPlainWord = isValue && !type && named.size === 0;
  const namesOf: NamesOf = ({ names }) =>
    isPlainWord
      ? [null]
      : names.filter((name) => isOfType(name) && (showsCompany || named.has(name.entityId)));

  const articles: ArchivedArticle[] = [];
  let after: string | null = null;
  for (let pages = 1; ; pages++) {
    const page = await readSlice(ctx, { ...(byEntity || byWords), order: 'DATE', after });
    after = page.next;
    articles.push(...page.articles);
    if (!isValue) await noteNamed(page.articles);
    const counted = await countCells(articles, namesOf);
    // The last day that was read may go on in the next page, so its counts are not final.
    const final = after ? counted.filter((cell) => cell.date !== articles.at(-1)?.day) : counted;
    const oldest = date ? undefined : [...new Set(final.map((cell) => cell.date))][LATEST_DAYS - 1];
    const cells = final.filter((cell) => cell.date >= (oldest ?? ''));
    if (!after || oldest || cells.length > size) {
      return { cells: cells.slice(0, size), isComplete: cells.length <= size };
    }
    if (pages === MAX_PAGES) {
      return { cells: (cells.length > 0 ? cells : counted).slice(0, size), isComplete: false };
    }
  }
}

function readDates(written: string): Partial<Period> {
  const ends = written.split('..').map((end) => end.trim().replace(/-?\*$/, ''));
  const periods = ends.map((end) => (end ? periodOfDate(end) : undefined));
  const [from, to] = [periods[0]?.from, periods.at(-1)?.to];
  if (ends.length > 2 || periods.includes(null) || (from && to && from > to)) {
    throw new Refusal(
      'BAD_USER_INPUT',
      'date: must be like 2026-03-18, 2026-03, 2026-01..2026-03 (earlier first) or *.',
    );
  }
  return { from, to };
}

function readTerm(term: string): {
  query: string | null;
  matches: (name: string) => boolean;
  isValue: boolean;
} {
  if (term === '*') return { query: null, matches: () => true, isValue: false };
  if (term.includes('..')) {
    const [from = '', to = ''] = term.split('..').map((end) => normalize(end.trim()));
    const matches = (name: string): boolean =>
      normalize(name) >= from && normalize(name).slice(0, to.length) <= to;
    return { query: null, matches, isValue: false };
  }
  const words = tokenize(term)
    .map(({ text }) => text)
    .join(' ');
  if (!words || term.slice(0, -1).includes('*')) {
    throw new Refusal(
      'BAD_USER_INPUT',
      'term: must be words, a beginning such as Ber*, a range such as A..C, or *.',
    );
  }
  if (term.endsWith('*')) {
    return {
      query: `"${words}*"`,
      matches: (name) => ` ${normalize(name)}`.includes(` ${normalize(words)}`),
      isValue: false,
    };
  }
  const key = phraseKey(words);
  return { query: `"${words}"`, matches: (name) => phraseKey(name) === key, isValue: true };
}

/** Newest first, then the most mentioned. */
async function countCells(articles: ArchivedArticle[], namesOf: NamesOf): Promise<ArchiveCell[]> {
  const cells = new Map<string, ArchiveCell>();
  for await (const article of paced(articles)) {
    for (const [entityId, name] of new Map(namesOf(article).map((each) => [each?.entityId ?? null, each]))) {
      const key = `${article.day} ${entityId}`;
      const cell = cells.get(key) ?? { date: article.day, entityId, mentionCount: null, articleIds: [] };
      if (name) cell.mentionCount = (cell.mentionCount ?? 0) + name.count;
      cell.articleIds.push(article.id);
      cells.set(key, cell);
    }
  }
  return [...cells.values()].sort((one, other) => {
    if (one.date !== other.date) return one.date < other.date ? 1 : -1;
    return (other.mentionCount ?? 0) - (one.mentionCount ?? 0);
  });
}
