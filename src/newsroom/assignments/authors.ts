import { z } from 'zod';
import { can, requirePermission, UserEntity, type User } from '../../accounts/index.js';
import {
  checkInput,
  findRows,
  inOrderOf,
  notFound,
  Refusal,
  requireRow,
  takeLock,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { CategoryEntity } from '../../pipeline/index.js';
import { ASSIGNING_LOCK, OPEN, workloadChanged } from './assignment.entity.js';
import type { Candidate } from './share-out.js';

/** The rating of an author with no record, on the scale of 0 to 100. */
export const NEUTRAL_RATING = 50;
const DEFAULT_CAPACITY = 3;

export type AuthorProfile = Candidate;

const changesSchema = z.object({
  capacity: z.int().min(0).max(100).nullish(),
  categoryIds: z.array(z.string()).max(500).nullish(),
});

const SELECT_PROFILES = `
  select u.id, coalesce(p.rating, ${NEUTRAL_RATING}) as rating,
    coalesce(p.capacity, ${DEFAULT_CAPACITY}) as capacity,
    coalesce(p.times_passed_over, 0) as "timesPassedOver",
    array(select c.id from categories c where c.id = any(p.category_ids) order by c.id) as "categoryIds",
    work.open as "openAssignments", work.ever as "assignmentsEver"
  from users u
  left join author_profiles p on p.user_id = u.id
  cross join lateral (
    select count(*) filter (where status = any($1))::int as open, count(*)::int as ever
    from assignments where author_id = u.id
  ) work`;

/** Those who get distributed work, best first. */
export function activeAuthors(db: Queryable): Promise<AuthorProfile[]> {
  return db.query(
    `${SELECT_PROFILES} where u.role = 'AUTHOR' and not u.disabled order by rating desc, u.id`,
    [OPEN],
  );
}

export function listAuthors(ctx: Context): Promise<AuthorProfile[]> {
  requirePermission(ctx.actor, 'assign digests');
  return activeAuthors(ctx.db);
}

export async function findProfiles(db: Queryable, ids: readonly string[]): Promise<(AuthorProfile | null)[]> {
  return inOrderOf(
    ids,
    await db.query<AuthorProfile>(`${SELECT_PROFILES} where u.id = any($2)`, [OPEN, ids]),
  );
}

export async function requireProfile(db: Queryable, id: string): Promise<AuthorProfile> {
  const [profile] = await findProfiles(db, [id]);
  if (!profile) throw notFound('author', id);
  return profile;
}

export async function requireWriter(db: Queryable, id: string): Promise<User> {
  const user = await requireRow(db, UserEntity, id);
  if (!can(user, 'write articles')) throw new Refusal('BAD_USER_INPUT', `${user.name} is not an author.`);
  return user;
}

export async function updateAuthorProfile(
  ctx: Context,
  authorId: string,
  input: unknown,
): Promise<AuthorProfile> {
  requirePermission(ctx.actor, authorId === ctx.actor.userId ? 'write articles' : 'assign digests');
  const { capacity, categoryIds } = checkInput(changesSchema, input);
  await requireWriter(ctx.db, authorId);
  const categories = await findRows(ctx.db, CategoryEntity, categoryIds ?? []);
  const unknownId = categoryIds?.find((_, position) => !categories[position]);
  if (unknownId !== undefined) throw notFound('category', unknownId);

  return ctx.transaction(async (tx) => {
    await takeLock(tx, ASSIGNING_LOCK);
    await tx.query(
      `insert into author_profiles as p (user_id, capacity, category_ids)
       values ($1, $2, coalesce($3::bigint[], '{}'))
       on conflict (user_id) do update
       set capacity = coalesce($2, p.capacity), category_ids = coalesce($3, p.category_ids)`,
      [authorId, capacity, categoryIds],
    );
    await tx.emit(workloadChanged, {});
    return requireProfile(tx, authorId);
  });
}

export async function setRating(tx: Queryable, authorId: string, rating: number): Promise<void> {
  await tx.query(
    `insert into author_profiles (user_id, rating) values ($1, $2)
     on conflict (user_id) do update set rating = excluded.rating`,
    [authorId, rating],
  );
}

export async function setTimesPassedOver(tx: Queryable, counts: Map<string, number>): Promise<void> {
  await tx.query(
    `insert into author_profiles (user_id, times_passed_over) select * from unnest($1::bigint[], $2::int[])
     on conflict (user_id) do update set times_passed_over = excluded.times_passed_over`,
    [[...counts.keys()], [...counts.values()]],
  );
}
