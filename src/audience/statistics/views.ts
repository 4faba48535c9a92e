import { createHmac } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { isReleased, requireArticle } from '../../articles/index.js';
import { checkInput, inOrderOf, type Actor, type Context } from '../../platform/index.js';
import { authorNoticed } from './ratings.js';

export interface Views {
  direct: number;
  referred: number;
  total: number;
}

const visitSchema = z.object({
  id: z.string(),
  referrer: z.string().trim().max(8192).nullish(),
  visitorId: z.string().max(200).nullish(),
});

/** Returns whether the view counted: a visitor's first of the day (UTC) does, unless they wrote the article. */
export async function recordView(ctx: Context, input: unknown, address: string): Promise<boolean> {
  const { id, referrer, visitorId } = checkInput(visitSchema, input);
  const { authorId, status } = await requireArticle(ctx, id, ['authorId', 'status']);
  if (!isReleased(status)) return false;
  if (authorId !== null && authorId === ctx.actor.userId) return false;

  const day = dayOf(ctx.now());
  const mark = createHmac('sha256', await saltOf(ctx, day))
    .update(`${id} ${identify(ctx.actor, address, visitorId)}`)
    .digest();
  return ctx.transaction(async (tx) => {
    const counted = await tx.prepared(
      `with first_visit as (insert into view_marks (day, mark) values ($1, $2) on conflict do nothing returning day)
       insert into daily_views as v (article_id, day, direct, referred)
       select $3, day, 1 - $4::int, $4::int from first_visit
       on conflict (article_id, day) do update
       set direct = v.direct + excluded.direct, referred = v.referred + excluded.referred
       returning 1`,
      [day, mark, id, referrer ? 1 : 0],
    );
    if (counted.length > 0 && authorId) await tx.emit(authorNoticed, { authorId }, { key: authorId });
    return counted.length > 0;
  });
}

export async function viewsOfArticles(ctx: Context, articleIds: readonly string[]): Promise<Views[]> {
  const rows = await ctx.db.prepared<Views & { id: string }>(
    `select article_id as id, sum(direct)::int as direct, sum(referred)::int as referred,
       sum(direct + referred)::int as total
     from daily_views where article_id = any($1) group by article_id`,
    [articleIds],
  );
  return inOrderOf(articleIds, rows).map((row) => row ?? { direct: 0, referred: 0, total: 0 });
}

export async function forgetPastVisitors(ctx: Context): Promise<void> {
  await ctx.db.query('delete from view_salts where day < $1', [dayOf(ctx.now())]);
}

/** Uses nothing that a visitor can change between requests. Only an API key may vouch for a visitor. */
function identify(actor: Actor, address: string, visitorId?: string | null): string {
  if (actor.userId !== null) return `user ${actor.userId}`;
  if (actor.role !== null && visitorId) return `visitor ${visitorId}`;
  if (!ipaddr.isValid(address)) return 'unknown address';
  // One IPv6 subscriber has a whole /64 to pick addresses from.
  return `address ${ipaddr.process(address).toByteArray().slice(0, 8).join('.')}`;
}

async function saltOf(ctx: Context, day: string): Promise<string> {
  const [row] = await ctx.db.prepared<{ salt: string }>('select salt from view_salts where day = $1', [day]);
  if (row) return row.salt;
  await ctx.db.query('insert into view_salts (day) values ($1) on conflict do nothing', [day]);
  return saltOf(ctx, day);
}

function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}
