// All that an entity shows is worked out from the articles that the caller may read, so a private one leaves no trace.
import { can } from '../../accounts/index.js';
import { listedFor, lockedFor, type ArticleFilter } from '../../articles/index.js';
import {
  inOrderOf,
  inSteps,
  isId,
  lookUpList,
  mapPaced,
  paced,
  Parameters,
  type Context,
} from '../../platform/index.js';
import { builtInEntry } from '../../text/entities/index.js';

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

/** An entity as an article that the caller may read writes it. */
type Spelling = Pick<EntityMention, 'entityId' | 'text'>;

export interface WrittenEntity extends Spelling {
  /** How often the article mentions the entity, in any form. */
  count: number;
}

type StoredEntity = Entity & { key: string };

const ARTICLES_ASKED_FOR_A_NAME = 50;
const ENTITIES_PER_STEP = 500;
const NAMES_PER_STEP = 20;
const ARTICLES_PER_STEP = 100;

/** The SQL condition on `article_entities n` and `articles a`. The names in a paid article are part of what is paid for. */
export function isReadable(ctx: Context, filter: ArticleFilter, parameters: Parameters): string {
  return `a.id = n.article_id and a.content_version = n.content_version
    and ${listedFor(ctx.actor, filter, parameters)} and not (${lockedFor(ctx.actor, parameters)})`;
}

/** One for each id, in the ids' order; null where no article that the caller may read mentions it. */
export async function findEntitiesById(ctx: Context, ids: readonly string[]): Promise<(Entity | null)[]> {
  return inOrderOf(ids, await nameEntities(ctx, await readStoredEntities(ctx, ids)));
}

/** The same for mentions that the caller has been given. Most settle their entity's name with no look at other articles. */
export async function findMentionedEntities(
  ctx: Context,
  spellings: readonly Spelling[],
): Promise<(Entity | null)[]> {
  const ids = spellings.map(({ entityId }) => entityId);
  const stored = new Map((await readStoredEntities(ctx, ids)).map((entity) => [entity.id, entity]));
  const settled: Entity[] = [];
  for await (const { entityId, text } of paced(spellings)) {
    const entity = stored.get(entityId);
    if (!entity || (text !== entity.name && !hasOpenName(ctx, entity))) continue;
    settled.push(named(ctx, entity, text));
    stored.delete(entityId);
  }
  return inOrderOf(ids, settled.concat(await nameEntities(ctx, [...stored.values()])));
}

/** For each article, what it mentions, in order of appearance. */
export async function findEntitiesOfArticles(
  ctx: Context,
  articleIds: readonly string[],
): Promise<Entity[][]> {
  const written = await findWrittenEntities(ctx, articleIds);
  const entities = await findMentionedEntities(ctx, [...new Set(written)].flat());
  const byId = new Map(entities.map((entity) => [entity?.id, entity]));
  return mapPaced(written, (own) => [...new Set(own.flatMap(({ entityId }) => byId.get(entityId) ?? []))]);
}

/** As stored, so a name may come from a private article. */
export function readStoredEntities(ctx: Context, ids: readonly string[]): Promise<StoredEntity[]> {
  return inSteps([...new Set(ids)].filter(isId), ENTITIES_PER_STEP, (step) => {
    const parameters = new Parameters();
    return ctx.db.prepared<StoredEntity>(
      `select id, key, name, types from entities where id = any(${lookUpList(step, 'bigint', parameters)})`,
      parameters.values,
    );
  });
}

function hasOpenName(ctx: Context, { key, name }: StoredEntity): boolean {
  if (can(ctx.actor, 'manage the gazetteer') || key.startsWith('date:')) return true;
  return builtInEntry(key)?.names.includes(name) ?? false;
}

function named(ctx: Context, entity: StoredEntity, written: string): Entity {
  const { id, name, types } = entity;
  return { id, types, name: hasOpenName(ctx, entity) ? name : written.replace(/\s+/g, ' ') };
}

/** Each by its stored name if that is open or a readable article has it, or else by the longest that one has. */
function nameEntities(ctx: Context, entities: StoredEntity[]): Promise<Entity[]> {
  return inSteps(entities, NAMES_PER_STEP, async (step) => {
    const parameters = new Parameters();
    const forms = `from (
        select n.forms, n.form_entity_ids
        from (select * from article_entities where entity_ids @> array[e.id] offset 0) n, lateral (
          select from articles a where ${isReadable(ctx, { includeDuplicates: true }, parameters)} offset 0) a
        limit ${ARTICLES_ASKED_FOR_A_NAME}
      ) n, lateral (select n.forms[unnest(array_positions(n.form_entity_ids, e.id))] as text) f`;
    const asked = step.map((entity) => ({ ...entity, open: hasOpenName(ctx, entity) }));
    const rows = await ctx.db.prepared<{ id: string; written: string | null }>(
      `select e.id, coalesce(
         (select f.text ${forms} where e.open or f.text = e.name limit 1),
         (select f.text ${forms} where not e.open order by length(f.text) desc, 1 limit 1)) as written
       from json_to_recordset(${parameters.add(JSON.stringify(asked))}) as e (id bigint, name text, open boolean)`,
      parameters.values,
    );
    const names = new Map(rows.map(({ id, written }) => [id, written]));
    return step.flatMap((entity) => {
      const written = names.get(entity.id);
      return written ? named(ctx, entity, written) : [];
    });
  });
}

/** For each article, what `convert` makes of its row. None while a changed text waits for analysis. */
async function readAnnotations<Item>(
  ctx: Context,
  articleIds: readonly string[],
  columns: string,
  convert: (spellings: Spelling[], numbers: number[][]) => Item[],
): Promise<Item[][]> {
  const rows = await inSteps([...new Set(articleIds)], ARTICLES_PER_STEP, async (step) => {
    const parameters = new Parameters();
    // As JSON, which is parsed many times faster than PostgreSQL's arrays.
    const annotations = await ctx.db.prepared<{ id: string; lists: [string[], number[], ...number[][]] }>(
      `select a.id, json_build_array(n.forms, n.form_entity_ids, ${columns}) as lists
       from article_entities n, articles a
       where n.article_id = any(${lookUpList(step, 'bigint', parameters)})
         and ${isReadable(ctx, { includeDuplicates: true }, parameters)}`,
      parameters.values,
    );
    return mapPaced(annotations, ({ id, lists: [forms, entityIds, ...numbers] }) => {
      const spellings = forms.map((text, form) => ({ entityId: String(entityIds[form]), text }));
      return { id, items: convert(spellings, numbers) };
    });
  });
  return inOrderOf(articleIds, rows).map((row) => row?.items ?? []);
}

/** For each article, one for each way that it writes an entity, in order of appearance. */
export function findWrittenEntities(ctx: Context, articleIds: readonly string[]): Promise<WrittenEntity[][]> {
  return readAnnotations(ctx, articleIds, 'n.entity_ids, n.counts', (spellings, [ids = [], counts = []]) => {
    const countOf = new Map(ids.map((id, place) => [String(id), counts[place]]));
    return spellings.map(({ entityId, text }) => ({ entityId, text, count: countOf.get(entityId) ?? 0 }));
  });
}

/** For each article, in reading order. */
export function findMentions(ctx: Context, articleIds: readonly string[]): Promise<EntityMention[][]> {
  return readAnnotations(ctx, articleIds, 'n.mentions', (spellings, [numbers = []]) => {
    const mentions: EntityMention[] = [];
    for (let index = 0; index < numbers.length; index += 3) {
      const [form, part, start] = numbers.slice(index, index + 3) as [number, number, number];
      const { entityId, text } = spellings[form] as Spelling;
      mentions.push({ entityId, text, part: part === 0 ? 'TITLE' : 'TEXT', start, end: start + text.length });
    }
    return mentions;
  });
}
