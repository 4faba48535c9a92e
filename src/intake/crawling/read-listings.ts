import { can } from '../../accounts/index.js';
import { visibleTo } from '../../articles/index.js';
import { inOrderOf, isId, Parameters, type Context } from '../../platform/index.js';
import type { Teaser, TitledLink } from '../../sources/index.js';
import { urlKeyOf } from '../identity/traits.js';

/** A link found by a source, which may have stored the page that it leads to. */
export interface SourceLink {
  sourceId: string;
  url: string;
}

export type KeptTeaser = Teaser & SourceLink;
export type RelatedLink = TitledLink & SourceLink;

export interface FrontPage {
  day: string;
  title: string | null;
  readAt: Date;
  teasers: KeptTeaser[];
}

/** How each article's own source announced it. The callers have the articles, and so may see them. */
export async function findStoryLinks(
  ctx: Context,
  articleIds: readonly string[],
): Promise<{ teaser: KeptTeaser | null; related: RelatedLink[] }[]> {
  const rows = await ctx.db.query<{
    id: string;
    sourceId: string;
    teaser: Teaser | null;
    related: TitledLink[];
  }>(
    `select distinct on (a.id) a.id, l.source_id as "sourceId", l.teaser, l.related
     from story_links l join articles a on a.id = l.article_id and a.source_id = l.source_id
     where l.article_id = any($1) order by a.id, l.teaser is null`,
    [articleIds],
  );
  return inOrderOf(articleIds, rows).map((row) => {
    if (!row) return { teaser: null, related: [] };
    const { sourceId, teaser, related } = row;
    return {
      teaser: teaser && { ...teaser, sourceId },
      related: related.map((link) => ({ ...link, sourceId })),
    };
  });
}

/** The id of the visible article behind each link. */
export async function findLinkedArticles(
  ctx: Context,
  links: readonly SourceLink[],
): Promise<(string | null)[]> {
  const parameters = new Parameters();
  const sourceIds = parameters.add(links.map((link) => link.sourceId));
  const keys = parameters.add(links.map((link) => urlKeyOf(link.url)));
  const rows = await ctx.db.query<{ id: string | null }>(
    `select a.id from unnest(${sourceIds}::bigint[], ${keys}::bigint[]) with ordinality as link(source, key, position)
     left join articles a on ${visibleTo(ctx.actor, parameters)} and a.id = coalesce(
       (select article_id from story_links where source_id = link.source and url_key = link.key),
       (select max(article_id) from sightings where source_id = link.source and url_key = link.key))
     order by link.position`,
    parameters.values,
  );
  return rows.map((row) => row.id);
}

/** Each source's front pages as last read on the day, or on the latest day before it that has any. */
export async function findFrontPages(
  ctx: Context,
  requests: readonly { sourceId: string; on?: Date | null }[],
): Promise<FrontPage[][]> {
  const isStaff = can(ctx.actor, 'read gathered articles');
  const rows = await ctx.db.query<FrontPage & { position: string; sourceId: string }>(
    `select position, f.source_id as "sourceId", f.day::text, f.title, f.read_at as "readAt", f.teasers
     from unnest($1::bigint[], $2::timestamptz[]) with ordinality as wanted(source, time, position)
     join sources s on s.id = wanted.source and ($3 or s.is_public)
     join front_pages f on f.source_id = s.id and f.day = (
       select max(day) from front_pages where source_id = s.id and day <= (wanted.time at time zone 'UTC')::date)
     order by f.read_at`,
    [
      requests.map(({ sourceId }) => (isId(sourceId) ? sourceId : null)),
      requests.map(({ on }) => on ?? ctx.now()),
      isStaff,
    ],
  );
  for (const row of rows) row.teasers = row.teasers.map((teaser) => ({ ...teaser, sourceId: row.sourceId }));
  if (!isStaff) {
    // What the source's rules kept out, or a moderator deleted, does not reach readers as a teaser either.
    const teasers = rows.flatMap((row) => row.teasers);
    const articleIds = await findLinkedArticles(ctx, teasers);
    const shown = new Set(teasers.filter((_, at) => articleIds[at]));
    for (const row of rows) row.teasers = row.teasers.filter((teaser) => shown.has(teaser));
  }
  const pages = requests.map((): FrontPage[] => []);
  for (const row of rows) pages[Number(row.position) - 1]?.push(row);
  return pages;
}
