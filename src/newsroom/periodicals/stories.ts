import { can } from '../../accounts/index.js';
import { IS_RELEASED, readableText, selectList, visibleTo, type ArticleWith } from '../../articles/index.js';
import { Parameters, type Actor, type Context } from '../../platform/index.js';
import { textToHtml } from '../../text/html/escape.js';
import type { TitledLink } from '../../sources/index.js';
import { findCategories, pathOf } from '../../pipeline/index.js';
import { briefOf, type Entry } from '../digests/index.js';
import { findStoryLinks } from '../../intake/index.js';

const ANY_STAFF: Actor = { role: 'AUTHOR', userId: null };

const BRIEF_LENGTH = 240;
const COLUMNS = [
  'title',
  'url',
  'byline',
  'html',
  'summary',
  'imageUrl',
  'pdfUrl',
  'enclosures',
  'media',
  'language',
  'publishedAt',
  'datePrecision',
  'sourceId',
  'categoryIds',
] as const;

/** An article as a periodical prints it. */
export interface Story extends ArticleWith<(typeof COLUMNS)[number]> {
  sourceName: string | null;
  brief: string;
  /** The top category above its main one. */
  section: string | null;
  /** The link that led a crawler to it, which may differ from its own address. */
  teaserUrl: string | null;
  /** Its "see also" links. */
  related: TitledLink[];
}

/** The SQL condition on `articles a` for what this reader's copy holds. Not even a moderator's holds a draft. */
export function printableFor(actor: Actor, parameters: Parameters): string {
  return `${visibleTo(actor, parameters)} and ${IS_RELEASED}`;
}

export function readEntries(ctx: Context, periodicalId: string): Promise<Entry[]> {
  return ctx.db.query(
    `select article_id as "articleId", annotation from periodical_entries
     where periodical_id = $1 order by position`,
    [periodicalId],
  );
}

/** Those that the caller may read, in the entries' order. */
export async function readStories(ctx: Context, entries: Entry[], isBought = false): Promise<Story[]> {
  // An issue's price covers the paid articles in it.
  const payer = isBought ? ANY_STAFF : ctx.actor;
  const parameters = new Parameters();
  const ids = parameters.add(entries.map((entry) => entry.articleId));
  const rows = await ctx.db.query<Omit<Story, 'section' | 'teaserUrl' | 'related'>>(
    `select ${selectList(COLUMNS, payer, parameters)}, s.name as "sourceName",
       left(${readableText(payer, parameters)}, ${2 * BRIEF_LENGTH}) as brief
     from unnest(${ids}::bigint[]) with ordinality as chosen (id, position)
       join articles a using (id) left join sources s on s.id = a.source_id
     where ${printableFor(ctx.actor, parameters)} order by chosen.position`,
    parameters.values,
  );
  const mainCategoryIds = rows.map((row) => row.categoryIds[0] ?? '');
  const categories = await findCategories(ctx, mainCategoryIds);
  const links = await findStoryLinks(
    ctx,
    rows.map((row) => row.id),
  );
  // Annotations are the newsroom's own notes.
  const noted = can(ctx.actor, 'read digests') ? entries : [];
  const annotations = new Map(noted.map((entry) => [entry.articleId, entry.annotation]));
  return rows.map((row, index) => {
    const category = categories[index];
    const { teaser, related = [] } = links[index] ?? {};
    return {
      ...row,
      teaserUrl: teaser?.url ?? null,
      related,
      brief:
        annotations.get(row.id) ??
        briefOf(sentenceOf(teaser?.brief) || row.summary || row.brief, BRIEF_LENGTH),
      section: category ? (pathOf(category)[0]?.name ?? null) : null,
    };
  });
}

/** Under a headline there may be only a date or a byline, which says less than the article's summary. */
function sentenceOf(brief: string | null | undefined): string | null {
  return brief && (brief.length >= 80 || /[\p{Sentence_Terminal}…]\p{P}?$/u.test(brief)) ? brief : null;
}

/** A story in the copy of somebody who has not bought the issue. */
export function asTeaser(story: Story): Story {
  return { ...story, html: textToHtml(story.brief), pdfUrl: null, enclosures: [], related: [] };
}
