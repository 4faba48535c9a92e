import { z } from 'zod';
import { requirePermission } from '../accounts/index.js';
import { checkInput, isId, type Context } from '../platform/index.js';

const MAX_ARTICLES = 1000;
const triageSchema = z.object({ articleIds: z.array(z.string()).max(MAX_ARTICLES), triaged: z.boolean() });

const WITH_THEIR_STORIES = `select id from articles where id = any($1)
  union select id from articles where story_id in (select story_id from articles where id = any($1))`;

/** Articles are marked, not stories, so that a later report brings its story back. Returns how many changed. */
export async function setStoriesTriaged(ctx: Context, input: unknown): Promise<number> {
  requirePermission(ctx.actor, 'triage articles');
  const { articleIds, triaged } = checkInput(triageSchema, input);
  const changed = await ctx.db.query(
    triaged
      ? `insert into triaged_articles
         select id from articles where id in (${WITH_THEIR_STORIES}) order by id for key share
         on conflict do nothing returning 1`
      : `delete from triaged_articles where article_id in (${WITH_THEIR_STORIES}) returning 1`,
    [articleIds.filter(isId)],
  );
  return changed.length;
}
