// Copies of one text form a group: the original, and the articles whose `duplicate_of_id` points to it.
import { isId, takeLock, type Queryable } from '../../platform/index.js';

/** Groups change one transaction at a time. Taking this before any article's row lock avoids a deadlock and retry. */
export async function lockCopies(tx: Queryable): Promise<void> {
  await takeLock(tx, 'copies');
}

/**
 * For a use case that judges articles before it changes or deletes them: nobody else can change them until the
 * transaction ends. Before deleting, nothing new can refer to them either.
 */
export async function lockArticles(
  tx: Queryable,
  ids: readonly string[],
  purpose: 'change' | 'delete',
): Promise<void> {
  if (ids.length === 0) return;
  await lockCopies(tx);
  const strength = purpose === 'delete' ? 'update' : 'no key update';
  await tx.query(`select from articles where id = any($1) order by id for ${strength}`, [ids.filter(isId)]);
}

/** Chooses afresh the original of each of these articles' groups, and which of its members the public sees. */
export function regroupCopies(tx: Queryable, articleIds: readonly string[]): Promise<void> {
  return regroup(tx, articleIds, []);
}

/** Takes the articles out of their groups. The earliest copy left becomes the original. */
export function detachCopies(tx: Queryable, articleIds: readonly string[]): Promise<void> {
  return regroup(tx, articleIds, articleIds);
}

async function regroup(tx: Queryable, ids: readonly string[], leavingIds: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  await lockCopies(tx);
  await tx.query(
    `with originals as (
       select array_agg(distinct coalesce(duplicate_of_id, id)) as ids from articles where id = any($1)
     ), members as (
       select id, is_public, listed_at, origin,
         -- One that leaves, or is no longer published, becomes a group of its own.
         case when id = any($2) or status not in ('GATHERED', 'PUBLISHED') then -id
           else coalesce(duplicate_of_id, id) end as group_id
       from articles
       where id = any((select ids from originals)::bigint[])
         or duplicate_of_id = any((select ids from originals)::bigint[])
     ), wanted as (
       select id, nullif(first_value(id) over earliest, id) as duplicate_of_id,
         is_public and count(*) filter (where is_public) over earliest > 1 as repeats_public
       from members
       window earliest as (partition by group_id order by origin = 'WRITTEN' desc, listed_at, id)
     )
     update articles a set duplicate_of_id = w.duplicate_of_id, repeats_public = w.repeats_public
     from wanted w
     where a.id = w.id
       and (a.duplicate_of_id, a.repeats_public) is distinct from (w.duplicate_of_id, w.repeats_public)`,
    [ids, leavingIds],
  );
}
