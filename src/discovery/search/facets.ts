import { chunk, uniq } from 'es-toolkit/array';
import { can, requirePermission } from '../../accounts/index.js';
import { idRanges, listedFor, lockedFor, type ArticleFilter } from '../../articles/index.js';
import { findEntitiesById } from '../../pipeline/index.js';
import { checkLimit, DAY_MS, lookUpList, Parameters, type Context } from '../../platform/index.js';
import { listMatches } from './matches.js';
import type { Search } from './prepare-search.js';

export interface FacetValue {
  value: string;
  label: string;
  count: number;
}

type Key = string | number;
type Tally = Map<Key, number>;

interface Facet {
  /** Writes the SQL on `articles a` for an article's key, or an array of its keys. */
  keys: (ctx: Context, parameters: Parameters) => string;
  /** The values to show, in order. */
  list: (ctx: Context, tally: Tally, limit: number) => FacetValue[] | Promise<FacetValue[]>;
}

/** A label for each key; none for a key that is not to be shown. */
type Labeller = (ctx: Context, keys: string[]) => Promise<(string | undefined)[]>;

const byDate = (unwanted: RegExp): Facet => ({
  keys: () => `floor(date_part('epoch', a.listed_at) / 86400)::int`,
  list: (_, days, limit) => latestDates(days, unwanted).slice(0, limit),
});

const byCount = (keys: Facet['keys'], labelsOf: Labeller = async (_, values) => values): Facet => ({
  keys,
  list: (ctx, tally, limit) => commonestValues(ctx, tally, limit, labelsOf),
});

const FACETS = {
  SOURCE: byCount(
    () => 'a.source_ids',
    (ctx, ids) =>
      namesIn(ctx, 'sources', ids, can(ctx.actor, 'read gathered articles') ? 'true' : 'is_public'),
  ),
  CATEGORY: byCount(
    () => 'a.category_lineage_ids',
    (ctx, ids) => namesIn(ctx, 'categories', ids, 'true'),
  ),
  // The names in a paid article's body are part of what is paid for.
  ENTITY: byCount(
    ({ actor }, parameters) =>
      `(select entity_ids from article_entities where article_id = a.id and not ${lockedFor(actor, parameters)})`,
    namesOfSubjects,
  ),
  LANGUAGE: byCount(() => 'a.language'),
  TONALITY: byCount(() => 'a.tonality'),
  YEAR: byDate(/-\d\d-\d\dT.*/),
  MONTH: byDate(/-\d\dT.*/),
  DAY: byDate(/T.*/),
} satisfies Record<string, Facet>;

const MAX_VALUES = 500;
const ARTICLES_PER_STEP = { usual: 1000, withEntities: 250 };
/** Some keys get no label, so a few more are asked for than are wanted. */
const SPARE_KEYS = 10;

type FacetName = keyof typeof FACETS;

/** Writes the SQL condition on `articles a` for some of those that are counted. */
type Step = (parameters: Parameters) => string;

interface FacetRequest {
  by: FacetName;
  limit?: number | null;
}

export function countFacets(
  ctx: Context,
  requests: readonly (FacetRequest & { search: Search })[],
): Promise<FacetValue[][]> {
  return countTogether(
    ctx,
    requests,
    ({ search }) => search,
    async ({ search }, size) => {
      const ids = (await listMatches(ctx, search)).map(({ articleId }) => articleId);
      return chunk(ids, size).map(
        (step) => (parameters) => `a.id = any(${lookUpList(step, 'bigint', parameters)})`,
      );
    },
  );
}

/** With no query to narrow it this may read every article, so it is not for the public. */
export function countArticleFacets(
  ctx: Context,
  requests: readonly (FacetRequest & { filter?: ArticleFilter | null })[],
): Promise<FacetValue[][]> {
  requirePermission(ctx.actor, 'read statistics');
  return countTogether(
    ctx,
    requests,
    ({ filter }) => JSON.stringify(filter ?? {}),
    async ({ filter }, size) =>
      (await idRanges(ctx, size, filter ?? {})).map(
        (range) => (parameters) => listedFor(ctx.actor, { ...filter, range }, parameters),
      ),
  );
}

/** Reading the articles costs more than counting them, so requests about the same ones share a pass. */
async function countTogether<Request extends FacetRequest>(
  ctx: Context,
  requests: readonly Request[],
  subjectOf: (request: Request) => unknown,
  stepsOf: (request: Request, size: number) => Promise<Step[]>,
): Promise<FacetValue[][]> {
  const limitOf = ({ limit }: Request): number => checkLimit('limit', limit, MAX_VALUES);
  requests.forEach(limitOf);
  const answers = new Map<Request, FacetValue[]>();
  for (const first of requests) {
    if (answers.has(first)) continue;
    const sharing = requests.filter((request) => subjectOf(request) === subjectOf(first));
    const names = uniq(sharing.map(({ by }) => by));
    const size = ARTICLES_PER_STEP[names.includes('ENTITY') ? 'withEntities' : 'usual'];
    for (const [name, tally] of await countKeys(ctx, names, await stepsOf(first, size))) {
      const asking = sharing.filter(({ by }) => by === name);
      const values = await FACETS[name].list(ctx, tally, Math.max(...asking.map(limitOf)));
      for (const request of asking) answers.set(request, values.slice(0, limitOf(request)));
    }
  }
  return requests.map((request) => answers.get(request) ?? []);
}

async function countKeys(ctx: Context, names: FacetName[], steps: Step[]): Promise<Map<FacetName, Tally>> {
  const tallies = new Map<FacetName, Tally>(names.map((name) => [name, new Map()]));
  for (const step of steps) {
    const parameters = new Parameters();
    const lists = names.map((name) => `json_agg(${FACETS[name].keys(ctx, parameters)}) as "${name}"`);
    const [row] = await ctx.db.query<Record<FacetName, (Key | Key[] | null)[] | null>>(
      `select ${lists.join()} from articles a where ${step(parameters)}`,
      parameters.values,
    );
    for (const [name, tally] of tallies) {
      for (const key of row?.[name]?.flat() ?? []) {
        if (key !== null) tally.set(key, (tally.get(key) ?? 0) + 1);
      }
    }
  }
  return tallies;
}

/** `unwanted` is the part of an ISO 8601 time that the values leave out. */
function latestDates(days: Tally, unwanted: RegExp): FacetValue[] {
  const counts = new Map<string, number>();
  for (const [day, count] of [...days].sort(([one], [other]) => Number(other) - Number(one))) {
    const date = new Date(Number(day) * DAY_MS).toISOString().replace(unwanted, '');
    counts.set(date, (counts.get(date) ?? 0) + count);
  }
  return [...counts].map(([value, count]) => ({ value, label: value, count }));
}

async function commonestValues(
  ctx: Context,
  tally: Tally,
  limit: number,
  labelsOf: Labeller,
): Promise<FacetValue[]> {
  const values: FacetValue[] = [];
  for (const keys of commonestFirst(tally, limit + SPARE_KEYS)) {
    const labels = await labelsOf(ctx, keys.map(String));
    for (const [place, key] of keys.entries()) {
      const label = labels[place];
      if (label !== undefined) values.push({ value: String(key), label, count: tally.get(key) ?? 0 });
    }
    if (values.length >= limit) break;
  }
  return values.slice(0, limit);
}

/** The keys, `size` at a time. Sorts only as far as it is read: most entities are in one article, and are never reached. */
function* commonestFirst(tally: Tally, size: number): Generator<Key[]> {
  const byCount = new Map<number, Key[]>();
  tally.forEach((count, key) => byCount.get(count)?.push(key) ?? byCount.set(count, [key]));
  let waiting: Key[] = [];
  for (const [, keys] of [...byCount].sort(([one], [other]) => other - one)) {
    waiting = waiting.concat(keys.sort((one, other) => (one < other ? -1 : 1)));
    while (waiting.length >= size) yield waiting.splice(0, size);
  }
  if (waiting.length > 0) yield waiting;
}

async function namesIn(ctx: Context, table: string, ids: string[], isShown: string): ReturnType<Labeller> {
  const rows = await ctx.db.query<{ id: string; name: string }>(
    `select id, name from ${table} where id = any($1) and ${isShown}`,
    [ids],
  );
  const names = new Map(rows.map(({ id, name }) => [id, name]));
  return ids.map((id) => names.get(id));
}

/** Articles that both say "Monday" have no subject in common. */
async function namesOfSubjects(ctx: Context, ids: string[]): ReturnType<Labeller> {
  const entities = await findEntitiesById(ctx, ids);
  return entities.map((entity) => (entity?.types.includes('DATE') ? undefined : entity?.name));
}
