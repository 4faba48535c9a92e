// Who may keep which GraphQL answer. docs/api.md gives the same rules to clients.
import type { IncomingMessage } from 'node:http';
import { can } from '../../accounts/index.js';
import type { ApiContext } from '../context.js';

/**
 * Whether the answer follows from the request and the database alone. That leaves out sessions, which end by the
 * clock, and staff, whose queries can ask other services.
 */
export function isReusable({ actor, trace }: ApiContext): boolean {
  const isPublicCaller = actor.sessionId === undefined && !can(actor, 'search other services');
  return isPublicCaller && trace.cleanQuery !== undefined && !trace.usedCircumstances;
}

export function cachingHeaders(
  request: IncomingMessage,
  ctx: ApiContext,
  cdnSeconds: number,
): Record<string, string> {
  if (request.method === 'POST' || !ctx.trace.cleanQuery) return { 'cache-control': 'no-store' };
  return { 'cache-control': cacheControl(ctx, cdnSeconds), vary: 'Authorization, Accept' };
}

// "no-cache" lets a copy be stored, but used only after its ETag has been checked.
function cacheControl(ctx: ApiContext, cdnSeconds: number): string {
  if (ctx.actor.role !== null) return 'private, no-cache';
  return cdnSeconds > 0 && isReusable(ctx) ? `public, max-age=0, s-maxage=${cdnSeconds}` : 'public, no-cache';
}
