import { can, requirePermission } from '../../accounts/index.js';
import type { ArticleBatch } from '../../articles/index.js';
import { checkInput, listen, type Context, type Parameters } from '../../platform/index.js';
import { describeInterest, interestSchema, matchInterest } from './interest.js';
import { ARRIVALS_CHANNEL, EVENTS_CHANNEL, type Announcement } from './announce.js';
import type { EventType } from './webhooks/webhook.entity.js';

/** A context that outlives a request, and so must ask again who its actor is. */
type Watcher = Context & { reauthenticate(): Promise<void> };

type Arrived = ArticleBatch & { isKnownToStaff: boolean };

/** The ids of the articles that arrive from now on, match the interest and may be read by the watcher. */
export async function watchArticles(ctx: Watcher, input: unknown): Promise<AsyncIterableIterator<string>> {
  const interest = checkInput(interestSchema, input ?? {});
  await describeInterest(ctx, interest);
  return listen(ctx, ARRIVALS_CHANNEL, async function* ({ articleIds, isKnownToStaff }: Arrived) {
    await ctx.reauthenticate();
    if (isKnownToStaff && can(ctx.actor, 'read gathered articles')) return;
    const among = (parameters: Parameters): string => `a.id = any(${parameters.add(articleIds)})`;
    const ids = await matchInterest(ctx, interest, among);
    for (const [position, id] of ids.reverse().entries()) {
      // A slow client may take long over one batch.
      if (position > 0) await ctx.reauthenticate();
      yield id;
    }
  });
}

/** Moderators hear of everything; an author, of their own articles and assignments. */
export function watchEvents(
  ctx: Watcher,
  types: readonly EventType[] | null | undefined,
): Promise<AsyncIterableIterator<Announcement>> {
  requirePermission(ctx.actor, 'watch own work');
  return listen(ctx, EVENTS_CHANNEL, async function* (event: Announcement) {
    if (types && !types.includes(event.type)) return;
    await ctx.reauthenticate();
    requirePermission(ctx.actor, 'watch own work');
    const isOwn = ctx.actor.userId !== null && event.data.authorId === ctx.actor.userId;
    if (isOwn || can(ctx.actor, 'watch the newsroom')) yield event;
  });
}
