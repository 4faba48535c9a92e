import { withAccess, type ConnectionProvider } from '../../sources/index.js';
import { openProxy } from './proxies.js';
import type { GatheringContext } from '../services.js';
import type { Settings } from './settings.js';

/** The way out for everything that is fetched on a source's behalf: its proxy, headers, cookies and login. */
export async function openSourceConnection(
  ctx: GatheringContext,
  { settings, proxyId }: { settings: Settings; proxyId: string | null },
): Promise<{ connection: ConnectionProvider; proxyPassword: string }> {
  const proxy = proxyId === null ? null : await openProxy(ctx, proxyId);
  const route = proxy ? ctx.connections.through(proxy) : ctx.connections.straight;
  // The address that an admin gave decides: a site can point `settings.url` anywhere.
  const connection = withAccess(route, settings.addedUrl, settings.access);
  return { connection, proxyPassword: proxy?.password ?? '' };
}
