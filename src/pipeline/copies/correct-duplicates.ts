// A moderator's word on two articles. It is kept apart from the groups, which are rebuilt whenever a text changes.
import { requirePermission } from '../../accounts/index.js';
import { detachCopies, lockCopies, requireArticle } from '../../articles/index.js';
import { Refusal, type Context, type Queryable } from '../../platform/index.js';
import { joinGroups } from './join-groups.js';

/** Makes one group of the two articles' groups. Its earliest article is the original. */
export async function joinDuplicates(ctx: Context, articleId: string, otherId: string): Promise<void> {
  requirePermission(ctx.actor, 'correct duplicates');
  await ctx.transaction(async (tx) => {
    await lockCopies(tx);
    const reader = { actor: ctx.actor, db: tx };
    const one = await requireArticle(reader, articleId, ['contentVersion']);
    const other = await requireArticle(reader, otherId, ['contentVersion']);
    if (one.id === other.id) throw new Refusal('BAD_USER_INPUT', 'An article cannot be a copy of itself.');

    const members = [...(await groupOf(tx, one.id)), ...(await groupOf(tx, other.id))];
    await tx.query(
      'delete from copy_corrections where not is_copy and article_id = any($1) and other_id = any($1)',
      [members],
    );
    await record(tx, one.id, [other.id], true);
    await joinGroups(tx, [[one, other]]);
    if (!(await groupOf(tx, one.id)).includes(other.id)) {
      throw new Refusal(
        'BAD_USER_INPUT',
        'An article written here is never a copy, and is an original only if it was published before the others.',
      );
    }
    await tx.query(
      `update articles a set story_id = o.story_id from articles o
       where a.id = any($1) and o.id = a.duplicate_of_id and o.story_id is not null`,
      [members],
    );
  });
}

/** Takes an article out of its group, and keeps it apart from each of the others. */
export async function separateDuplicate(ctx: Context, articleId: string): Promise<void> {
  requirePermission(ctx.actor, 'correct duplicates');
  await ctx.transaction(async (tx) => {
    await lockCopies(tx);
    const { id } = await requireArticle({ actor: ctx.actor, db: tx }, articleId, []);
    const others = (await groupOf(tx, id)).filter((memberId) => memberId !== id);
    await record(tx, id, others, false);
    await detachCopies(tx, [id]);
  });
}

async function groupOf(tx: Queryable, articleId: string): Promise<string[]> {
  const rows = await tx.query<{ id: string }>(
    `select a.id from articles own, articles a
     where own.id = $1 and coalesce(own.duplicate_of_id, own.id) in (a.id, a.duplicate_of_id)`,
    [articleId],
  );
  return rows.map(({ id }) => id);
}

async function record(tx: Queryable, articleId: string, otherIds: string[], isCopy: boolean): Promise<void> {
  await tx.query(
    `insert into copy_corrections (article_id, other_id, is_copy)
     select pair.*, $3::boolean from unnest($2::bigint[]) as other (id),
       lateral (values ($1::bigint, other.id), (other.id, $1::bigint)) as pair
     on conflict (article_id, other_id) do update set is_copy = excluded.is_copy`,
    [articleId, otherIds, isCopy],
  );
}
