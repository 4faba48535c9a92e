import { can } from '../../accounts/index.js';
import { readableText, selectList, visibleTo, type ArticleWith } from '../../articles/index.js';
import { Parameters, type Actor, type Context } from '../../platform/index.js';
import { textToHtml } from '../../text/html/escape.js';
import { findCategories, pathOf } from '../analysis/index.js';
import { briefOf } from '../digests/index.js';
import type { Entry } from './draft-issue.js';

export const ANY_STAFF: Actor = { role: 'AUTHOR', userId: null };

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
}

/** The SQL condition on `articles a` for what this reader's copy holds. Not even a moderator's holds a draft. */
export function printableFor(ctx: Context, parameters: Parameters): string {
  return `${visibleTo(ctx.actor, parameters)} and a.status in ('GATHERED', 'PUBLISHED')`;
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
  const rows = await ctx.db.query<Omit<Story, 'section'>>(
    `select ${selectList(COLUMNS, payer, parameters)}, s.name as "sourceName",
       left(${readableText(payer, parameters)}, ${2 * BRIEF_LENGTH}) as brief
     from unnest(${ids}::bigint[]) with ordinality as chosen (id, position)
       join articles a using (id) left join sources s on s.id = a.source_id
     where ${printableFor(ctx, parameters)} order by chosen.position`,
    parameters.values,
  );
  const categories = await findCategories(
    ctx,
    rows.map((row) => row.categoryIds[0] ?? ''),
  );
  // Annotations are the newsroom's own notes.
  const noted = can(ctx.actor, 'read digests') ? entries : [];
  const annotations = new Map(noted.map((entry) => [entry.articleId, entry.annotation]));
  return rows.map((row, index) => {
    const category = categories[index];
    return {
      ...row,
      brief: annotations.get(row.id) ?? briefOf(row.summary || row.brief, BRIEF_LENGTH),
      section: category ? (pathOf(category)[0]?.name ?? null) : null,
    };
  });
}

/** A story in the copy of somebody who has not bought the issue. */
export function asTeaser(story: Story): Story {
  return { ...story, html: textToHtml(story.brief), pdfUrl: null, enclosures: [] };
}
