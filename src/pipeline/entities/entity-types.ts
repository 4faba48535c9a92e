import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import {
  checkInput,
  notFound,
  Refusal,
  shortText,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { lockGazetteer } from './current-gazetteer.js';

export interface EntityType {
  name: string;
  parent: string | null;
  root: string;
  depth: number;
  /** From the root down to itself. */
  lineage: string[];
}

const MAX_TYPES = 1000;
const MAX_DEPTH = 10;

export const typeName = shortText(50).toUpperCase();
const newType = z.object({
  name: typeName.regex(/^\p{L}[\p{L}\p{M}\p{N} _-]*$/u, 'must be words, such as POLITICIAN'),
  parent: typeName,
});

/** By name, each after its parent. */
export async function readEntityTypes(db: Queryable): Promise<Map<string, EntityType>> {
  const types = await db.query<EntityType>(
    `select name, lineage[cardinality(lineage) - 1] as parent, lineage[1] as root, cardinality(lineage) as depth, lineage
     from entity_types order by lineage`,
  );
  return new Map(types.map((type) => [type.name, type]));
}

export async function createEntityType(ctx: Context, input: unknown): Promise<EntityType> {
  requirePermission(ctx.actor, 'manage entity types');
  const { name, parent } = checkInput(newType, input);
  return ctx.transaction(async (tx) => {
    await lockGazetteer(tx);
    const types = await readEntityTypes(tx);
    const above = types.get(parent);
    if (!above) throw notFound('entity type', parent);
    if (types.has(name)) throw new Refusal('CONFLICT', `The type ${name} exists already.`);
    if (types.size >= MAX_TYPES || above.depth >= MAX_DEPTH) {
      throw new Refusal('CONFLICT', `There can be at most ${MAX_TYPES} types, on ${MAX_DEPTH} levels.`);
    }
    await tx.query(
      'insert into entity_types select $1, lineage || $1::text from entity_types where name = $2',
      [name, parent],
    );
    return { name, parent, root: above.root, depth: above.depth + 1, lineage: [...above.lineage, name] };
  });
}

export async function deleteEntityType(ctx: Context, written: string): Promise<boolean> {
  requirePermission(ctx.actor, 'manage entity types');
  const name = checkInput(typeName, written);
  return ctx.transaction(async (tx) => {
    await lockGazetteer(tx);
    const types = await readEntityTypes(tx);
    if (!types.has(name)) throw notFound('entity type', name);
    if (types.get(name)?.parent === null) throw new Refusal('CONFLICT', `${name} is built in.`);
    if ([...types.values()].some(({ parent }) => parent === name)) {
      throw new Refusal('CONFLICT', `Delete the types below ${name} first.`);
    }
    const [user] = await tx.query<{ name: string }>(
      'select name from entities where aliases is not null and $1 = any(types) limit 1',
      [name],
    );
    if (user) throw new Refusal('CONFLICT', `The gazetteer entry "${user.name}" has this type.`);
    await tx.query('delete from entity_types where name = $1', [name]);
    return true;
  });
}
