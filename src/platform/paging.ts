import { LessThan, type EntitySchema, type FindOptionsOrder, type FindOptionsWhere } from 'typeorm';
import type { Queryable } from './database/database.js';
import type { Identified } from './database/rows.js';
import { isId } from './input.js';
import { Refusal } from './refusal.js';

export const DEFAULT_PAGE_SIZE = 20;
export const MAX_PAGE_SIZE = 500;
const DEFAULT_LIMIT = 10;

export interface PageRequest {
  first?: number | null;
  after?: string | null;
}

export interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  /** Costs a statement, so it runs only when a client asks, and then once. */
  count(): Promise<number>;
}

export function pageSize({ first }: PageRequest): number {
  return checkLimit('first', first ?? DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE);
}

/** The length asked of a list. `name` is the argument that gave it. */
export function checkLimit(name: string, given: number | null | undefined, most: number): number {
  const limit = given ?? DEFAULT_LIMIT;
  if (!Number.isInteger(limit) || limit < 0 || limit > most) {
    throw new Refusal('BAD_USER_INPUT', `${name} must be between 0 and ${most}.`);
  }
  return limit;
}

/** `rows` were read with a limit of `size + 1`; the extra one shows that there is a next page. */
export function toPage<Node>(
  rows: Node[],
  size: number,
  positionOf: (row: Node) => string[],
  count: () => Promise<number>,
): Page<Node> {
  const nodes = rows.slice(0, size);
  const last = nodes.at(-1);
  const endCursor = last ? Buffer.from(positionOf(last).join(' ')).toString('base64url') : null;
  let total: Promise<number> | undefined;
  return {
    nodes,
    pageInfo: { hasNextPage: rows.length > size, endCursor },
    count: () => (total ??= count()),
  };
}

/** The position that `toPage` wrote, if each part passes its check. */
export function readCursor(cursor: string, ...checks: ((part: string) => boolean)[]): string[] {
  const parts = Buffer.from(cursor, 'base64url').toString().split(' ');
  if (parts.length !== checks.length || !parts.every((part, index) => checks[index]?.(part))) {
    throw new Refusal('BAD_USER_INPUT', 'after must be an endCursor from this same list.');
  }
  return parts;
}

/** A page of an entity's rows, newest first. */
export async function pageOfRows<Row extends Identified>(
  db: Queryable,
  entity: EntitySchema<Row>,
  where: FindOptionsWhere<Row>,
  request: PageRequest,
): Promise<Page<Row>> {
  const size = pageSize(request);
  const [afterId] = request.after ? readCursor(request.after, isId) : [];
  const rows = await db.manager.find(entity, {
    where: afterId ? { ...where, id: LessThan(afterId) } : where,
    order: { id: 'DESC' } as FindOptionsOrder<Row>,
    take: size + 1,
  });
  return toPage(
    rows,
    size,
    (row) => [row.id],
    () => db.manager.countBy(entity, where),
  );
}
