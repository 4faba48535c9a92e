import { lockedFor, TEASER_COLUMNS } from '../../articles/index.js';
import { findEntitiesById } from '../../pipeline/index.js';
import type { Actor, Context, Parameters } from '../../platform/index.js';

export type Aspect = 'CATEGORY' | 'ENTITY' | 'KEYWORD' | 'AUTHOR' | 'BYLINE' | 'SOURCE' | 'LANGUAGE';

/** One value of an aspect: an id, or the text itself. */
export interface Trait {
  aspect: Aspect;
  value: string;
}

const VALUES: Record<Exclude<Aspect, 'ENTITY' | 'KEYWORD'>, string> = {
  CATEGORY: 'a.category_ids',
  AUTHOR: 'array_remove(array[a.author_id], null)',
  BYLINE: 'array_remove(array[a.byline], null)',
  SOURCE: 'a.source_ids',
  LANGUAGE: 'array_remove(array[a.language], null)',
};
const NAMED_IN: Partial<Record<Aspect, string>> = {
  CATEGORY: 'categories',
  AUTHOR: 'users',
  SOURCE: 'sources',
};

/** SQL on `articles a` for the array of its values of an aspect. */
export function valuesOf(aspect: Aspect, actor: Actor, parameters: Parameters): string {
  if (aspect !== 'ENTITY' && aspect !== 'KEYWORD') return `${VALUES[aspect]}::text[]`;
  // The names and keywords in a paid article's body are part of what is paid for.
  const isLocked = lockedFor(actor, parameters);
  if (aspect === 'KEYWORD') {
    return `array(select distinct lower(word)
      from unnest(case when ${isLocked} then ${TEASER_COLUMNS.keywords} else a.keywords end) word)`;
  }
  return `coalesce((select entity_ids from article_entities
    where article_id = a.id and not ${isLocked}), '{}')::text[]`;
}

/** The SQL condition on a column of an aspect's values. Dates are entities too, but nothing is about them. */
export function isSubject(aspect: Aspect, column: string): string {
  if (aspect !== 'ENTITY') return 'true';
  return `(select key not like 'date:%' from entities where id = ${column}::bigint)`;
}

export async function labelsOfTraits(ctx: Context, traits: readonly Trait[]): Promise<string[]> {
  const names = new Map<Aspect, Map<string, string>>();
  for (const aspect of new Set(traits.map((trait) => trait.aspect))) {
    const ids = traits.filter((trait) => trait.aspect === aspect).map((trait) => trait.value);
    names.set(aspect, new Map((await findNames(ctx, aspect, ids)).map(({ id, name }) => [id, name])));
  }
  return traits.map(({ aspect, value }) => names.get(aspect)?.get(value) ?? value);
}

async function findNames(
  ctx: Context,
  aspect: Aspect,
  ids: string[],
): Promise<{ id: string; name: string }[]> {
  if (aspect === 'ENTITY') return (await findEntitiesById(ctx, ids)).filter((entity) => entity !== null);
  const table = NAMED_IN[aspect];
  return table ? ctx.db.query(`select id, name from ${table} where id = any($1)`, [ids]) : [];
}
