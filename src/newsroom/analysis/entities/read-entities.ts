// All that an entity shows is worked out from the articles that the caller may read, so a private one leaves no trace.
import { can } from '../../../accounts/index.js';
import { listedFor, lockedFor, type ArticleFilter, type Listed } from '../../../articles/index.js';
import { groupedBy, inOrderOf, isId, Parameters, type Context } from '../../../platform/index.js';
import { builtInEntry } from '../../../text/entities/index.js';

export interface Entity {
  id: string;
  name: string;
  types: string[];
}

export interface EntityMention {
  entityId: string;
  text: string;
  part: 'TITLE' | 'TEXT';
  start: number;
  end: number;
}

export interface EntityCounts {
  articleCount: number;
  mentionCount: number;
}

interface WrittenName {
  text: string;
  articleCount: number;
}

interface MentioningRequest {
  id: string;
  size: number;
  after: Listed | null;
}

const WITH_COPIES = { includeDuplicates: true };
const ARTICLES_ASKED_FOR_A_NAME = 50;
const MAX_NAMES = 100;

/** The names in a paid article are part of what is paid for. */
function readable(ctx: Context, filter: ArticleFilter, parameters: Parameters): string {
  return `${listedFor(ctx.actor, filter, parameters)} and not (${lockedFor(ctx.actor, parameters)})`;
}

/** `from` and `where` clauses for the readable articles, `a` and `n`, that mention the entity `e`. */
function mentioningArticles(ctx: Context, filter: ArticleFilter, parameters: Parameters): string {
  return `from (select * from article_entities where entity_ids @> array[e.id] offset 0) n
    join articles a on a.id = n.article_id and a.content_version = n.content_version
    where ${readable(ctx, filter, parameters)}`;
}

/** One for each id, in the ids' order; null where no article that the caller may read mentions it. */
export async function findEntitiesById(ctx: Context, ids: readonly string[]): Promise<(Entity | null)[]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<Entity & { key: string; written: string | null }>(
    `select e.id, e.key, e.name, e.types, (
       select f.text
       from (select n.* ${mentioningArticles(ctx, WITH_COPIES, parameters)} limit ${ARTICLES_ASKED_FOR_A_NAME}) n,
         unnest(n.forms, n.form_entity_ids) as f (text, id)
       where f.id = e.id group by 1 order by f.text = e.name desc, length(f.text) desc, 1 limit 1
     ) as written
     from entities e where e.id = any(${parameters.add([...new Set(ids)].filter(isId))})`,
    parameters.values,
  );
  const knowsAllNames = can(ctx.actor, 'manage the gazetteer');
  const entities = rows.flatMap(({ id, key, name, types, written }) => {
    if (written === null) return [];
    // The stored name may come from a private article.
    const isOpen = knowsAllNames || key.startsWith('date:') || builtInEntry(key)?.names.includes(name);
    return [{ id, types, name: isOpen ? name : written.replace(/\s+/g, ' ') }];
  });
  return inOrderOf(ids, entities);
}

export async function countMentions(ctx: Context, ids: readonly string[]): Promise<EntityCounts[]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<EntityCounts & { id: string }>(
    `select e.id, c.* from unnest(${parameters.add([...new Set(ids)])}::bigint[]) as e (id), lateral (
       select count(*)::int as "articleCount",
         coalesce(sum(n.counts[array_position(n.entity_ids, e.id)]), 0)::int as "mentionCount"
       ${mentioningArticles(ctx, {}, parameters)}
     ) c`,
    parameters.values,
  );
  return inOrderOf(ids, rows).map((row) => row ?? { articleCount: 0, mentionCount: 0 });
}

/** For each request, up to `size` + 1 articles that mention its entity, newest first. */
export async function findMentioning(
  ctx: Context,
  requests: readonly MentioningRequest[],
): Promise<Listed[][]> {
  const parameters = new Parameters();
  const asked = requests.map(({ id, size, after }, place) => ({
    place,
    id,
    size,
    at: after?.listedAt,
    below: after?.id,
  }));
  const rows = await ctx.db.query<Listed & { place: string }>(
    `select e.place, page.* from json_to_recordset(${parameters.add(JSON.stringify(asked))})
       as e (place text, id bigint, size int, at timestamptz, below bigint), lateral (
       select a.id, a.listed_at as "listedAt" ${mentioningArticles(ctx, {}, parameters)}
         and (e.below is null or (a.listed_at, a.id) < (e.at, e.below))
       order by a.listed_at desc, a.id desc limit e.size + 1
     ) page order by page."listedAt" desc, page.id desc`,
    parameters.values,
  );
  return groupedBy(
    asked.map(({ place }) => String(place)),
    rows,
    (row) => row.place,
  );
}

/** For each entity, how articles write it, the most usual way first. */
export async function findWrittenNames(ctx: Context, ids: readonly string[]): Promise<WrittenName[][]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<WrittenName & { id: string }>(
    `select e.id, names.* from unnest(${parameters.add([...new Set(ids)])}::bigint[]) as e (id), lateral (
       select n.forms[unnest(array_positions(n.form_entity_ids, e.id))] as text, count(*)::int as "articleCount"
       ${mentioningArticles(ctx, {}, parameters)}
       group by 1 order by 2 desc, 1 limit ${MAX_NAMES}
     ) names order by "articleCount" desc, text`,
    parameters.values,
  );
  return groupedBy(ids, rows, (row) => row.id);
}

/** For each article, in reading order. None while a changed text waits for analysis, as the offsets would be wrong. */
export async function findMentions(ctx: Context, articleIds: readonly string[]): Promise<EntityMention[][]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<{ id: string; forms: string[]; entityIds: string[]; mentions: number[] }>(
    `select a.id, n.forms, n.form_entity_ids::text[] as "entityIds", n.mentions
     from article_entities n join articles a on a.id = n.article_id and a.content_version = n.content_version
     where n.article_id = any(${parameters.add(articleIds)}) and ${readable(ctx, WITH_COPIES, parameters)}`,
    parameters.values,
  );
  return inOrderOf(articleIds, rows).map((row) => {
    const mentions: EntityMention[] = [];
    for (let index = 0; row && index < row.mentions.length; index += 3) {
      const [form, part, start] = row.mentions.slice(index, index + 3) as [number, number, number];
      const text = row.forms[form] as string;
      const entityId = row.entityIds[form] as string;
      mentions.push({ entityId, text, part: part === 0 ? 'TITLE' : 'TEXT', start, end: start + text.length });
    }
    return mentions;
  });
}
