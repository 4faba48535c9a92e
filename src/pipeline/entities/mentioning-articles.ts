// What entities show of all the articles that mention them. However many are asked about, it takes one pass at most.
import { chunk, uniq } from 'es-toolkit/array';
import { idRanges, type IdRange, type Listed } from '../../articles/index.js';
import { mapPaced, Parameters, type Context } from '../../platform/index.js';
import { isReadable } from './read-entities.js';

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

const MAX_NAMES = 100;
/** Up to so many entities are looked up in the index. For more, it is cheaper to read every article's. */
const FEW_ENTITIES = 50;
const ARTICLES_PER_STEP = 250;
const ARTICLES_PER_STEP_FOR_FEW = 500;
const MOST_LOOKED_UP = 4000;

/** The ranges that hold the articles which mention the entities. */
async function rangesOf(ctx: Context, ids: string[]): Promise<IdRange[]> {
  if (ids.length > FEW_ENTITIES) return idRanges(ctx, ARTICLES_PER_STEP);
  const [row] = await ctx.db.query<{ ids: number[] | null }>(
    `select json_agg(article_id) as ids from (
       select n.article_id from unnest($1::bigint[]) as e (id),
         lateral (select article_id from article_entities where entity_ids @> array[e.id] offset 0) n
       limit ${MOST_LOOKED_UP}) n`,
    [ids],
  );
  const articleIds = row?.ids ?? [];
  if (articleIds.length === MOST_LOOKED_UP) return idRanges(ctx, ARTICLES_PER_STEP_FOR_FEW);
  return chunk(uniq(articleIds), ARTICLES_PER_STEP).map(
    (step) => (column) => `${column} = any('{${step.join()}}'::bigint[])`,
  );
}

/**
 * By entity, the rows of `select … from articles a, m (id, value)`, where `m` is made of two `lists` of
 * `article_entities n`. Each range of articles gives its own rows, which the caller adds up.
 */
async function readMentions<Row>(
  ctx: Context,
  entityIds: readonly string[],
  {
    select,
    lists,
    groupBy = '1',
  }: { select: string; lists: [ids: string, values: string]; groupBy?: string },
): Promise<Map<string, Row[]>> {
  const ids = [...new Set(entityIds)];
  const byEntity = new Map<string, Row[]>(ids.map((id) => [id, []]));
  for (const range of await rangesOf(ctx, ids)) {
    const parameters = new Parameters();
    const wanted = `${parameters.add(`{${ids.join()}}`)}::bigint[]`;
    // `is true` keeps the planner from the index, which would give the articles of every range.
    const mayMention = ids.length > FEW_ENTITIES ? 'true' : `(n.entity_ids && ${wanted}) is true`;
    const rows = await ctx.db.query<Row & { id: string }>(
      `select m.id, ${select}
       from article_entities n,
         lateral (select a.id, a.listed_at from articles a where ${isReadable(ctx, {}, parameters)} offset 0) a,
         lateral (select unnest(${lists[0]}) as id, unnest(${lists[1]}) as value) m
       where ${range('n.article_id')} and ${mayMention} and m.id = any(${wanted})
       group by ${groupBy}`,
      parameters.values,
    );
    for (const row of rows) byEntity.get(row.id)?.push(row);
  }
  return byEntity;
}

export async function countMentions(ctx: Context, ids: readonly string[]): Promise<EntityCounts[]> {
  const byEntity = await readMentions<EntityCounts>(ctx, ids, {
    select: 'count(*)::int as "articleCount", sum(m.value)::int as "mentionCount"',
    lists: ['n.entity_ids', 'n.counts'],
  });
  return mapPaced(ids, (id) => {
    const rows = byEntity.get(id) ?? [];
    const sum = (count: keyof EntityCounts): number => rows.reduce((total, row) => total + row[count], 0);
    return { articleCount: sum('articleCount'), mentionCount: sum('mentionCount') };
  });
}

/** For each request, up to `size` + 1 articles that mention its entity, newest first. */
export async function findMentioning(
  ctx: Context,
  requests: readonly MentioningRequest[],
): Promise<Listed[][]> {
  type Place = [time: number, id: number];
  const newestFirst = (one: Place, other: Place): number => other[0] - one[0] || other[1] - one[1];
  const byEntity = await readMentions<{ times: number[]; ids: number[] }>(
    ctx,
    requests.map(({ id }) => id),
    {
      select: `json_agg(round(date_part('epoch', a.listed_at) * 1000)::bigint) as times, json_agg(a.id) as ids`,
      lists: ['n.entity_ids', 'n.counts'],
    },
  );
  const sorted = new Map(
    await mapPaced(byEntity, ([entityId, rows]) => {
      const places = rows.flatMap(({ times, ids }) =>
        times.map((time, place): Place => [time, ids[place] ?? 0]),
      );
      return [entityId, places.sort(newestFirst)];
    }),
  );
  return mapPaced(requests, ({ id, size, after }) => {
    const places = sorted.get(id) ?? [];
    const last: Place | null = after && [after.listedAt.getTime(), Number(after.id)];
    const start = places.findIndex((place) => !last || newestFirst(last, place) < 0);
    const page = start < 0 ? [] : places.slice(start, start + size + 1);
    return page.map(([time, articleId]) => ({ id: String(articleId), listedAt: new Date(time) }));
  });
}

/** For each entity, how articles write it, the most usual way first. */
export async function findWrittenNames(ctx: Context, ids: readonly string[]): Promise<WrittenName[][]> {
  const byEntity = await readMentions<WrittenName>(ctx, ids, {
    select: 'm.value as text, count(*)::int as "articleCount"',
    lists: ['n.form_entity_ids', 'n.forms'],
    groupBy: '1, 2',
  });
  return mapPaced(ids, (id) => {
    const counts = new Map<string, number>();
    for (const { text, articleCount } of byEntity.get(id) ?? []) {
      counts.set(text, (counts.get(text) ?? 0) + articleCount);
    }
    return [...counts]
      .map(([text, articleCount]) => ({ text, articleCount }))
      .sort((one, other) => other.articleCount - one.articleCount || (one.text < other.text ? -1 : 1))
      .slice(0, MAX_NAMES);
  });
}
