import { omitBy } from 'es-toolkit/object';
import { isNil } from 'es-toolkit/predicate';
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import {
  checkInput,
  createOnce,
  Refusal,
  requireRow,
  shortText,
  type Context,
} from '../../platform/index.js';
import { withAccess, type ConnectionProvider, type ProxySettings } from '../../sources/index.js';
import type { GatheringContext } from '../services.js';
import { loginFields } from './access.js';
import { MASK } from './masking.js';
import { ProxyEntity, type Proxy } from './proxy.entity.js';
import type { Settings } from './settings.js';
import { SourceEntity } from './source.entity.js';
import { unmaskText } from './unmasking.js';

const port = z.int().min(1).max(65535);
const host = shortText(253).refine(
  (text) =>
    z.ipv6().safeParse(text.replace(/^\[(.*)\]$/, '$1')).success || /^[\p{L}\p{M}\d._-]+$/u.test(text),
  'must be a host name or IP address, with no scheme, login or port',
);
const protocol = z.enum(['HTTP', 'SOCKS5']).nullish();
const newProxy = z.object({ name: shortText(), protocol, host, port, ...loginFields('proxy') });
const proxyChanges = newProxy.extend({
  name: shortText().nullish(),
  host: host.nullish(),
  port: port.nullish(),
});
type ProxyChanges = z.infer<typeof proxyChanges>;

/** What is left out, or masked, stays as it is stored. */
function withChanges(ctx: Context, stored: Partial<Proxy>, changes: ProxyChanges): Partial<Proxy> {
  const { username, password, ...address } = changes;
  const proxy = { ...stored, ...(omitBy(address, isNil) as Partial<Proxy>) };
  if (username !== undefined) {
    proxy.username = username ? unmaskText('username', username, stored.username ?? undefined) : null;
  }
  if (password === undefined || (password === MASK && stored.sealedPassword)) return proxy;
  return { ...proxy, sealedPassword: password ? ctx.vault.encrypt(unmaskText('password', password)) : null };
}

export async function listProxies(ctx: Context): Promise<Proxy[]> {
  requirePermission(ctx.actor, 'manage proxies');
  return ctx.db.manager.find(ProxyEntity, { order: { id: 'ASC' } });
}

export async function addProxy(ctx: Context, input: z.input<typeof newProxy>): Promise<Proxy> {
  requirePermission(ctx.actor, 'manage proxies');
  const proxy = withChanges(ctx, { protocol: 'HTTP' }, checkInput(newProxy, input));
  const id = await createOnce(ctx, { table: 'proxies', request: input }, (tx) =>
    tx.manager.save(ProxyEntity, { ...proxy }),
  );
  return requireRow(ctx.db, ProxyEntity, id);
}

export async function updateProxy(ctx: Context, id: string, input: ProxyChanges): Promise<Proxy> {
  requirePermission(ctx.actor, 'manage proxies');
  const changes = checkInput(proxyChanges, input);
  return ctx.transaction(async (tx) => {
    const proxy = await requireRow(tx, ProxyEntity, id, { lock: true });
    return tx.manager.save(ProxyEntity, withChanges(ctx, proxy, changes));
  });
}

export async function deleteProxy(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'manage proxies');
  await ctx.transaction(async (tx) => {
    await requireRow(tx, ProxyEntity, id, { lock: true });
    // Its sources must not start to call their sites directly without anybody having decided so.
    const user = await tx.manager.findOneBy(SourceEntity, { proxyId: id });
    if (user) throw new Refusal('CONFLICT', `The source "${user.name}" still uses this proxy.`);
    await tx.manager.delete(ProxyEntity, id);
  });
}

export async function openProxy(ctx: Context, id: string): Promise<ProxySettings> {
  const { protocol, host, port, username, sealedPassword } = await requireRow(ctx.db, ProxyEntity, id);
  const password = sealedPassword === null ? undefined : ctx.vault.decrypt(sealedPassword);
  return { protocol, host, port, username: username ?? undefined, password };
}

/** The way out for everything that is fetched on a source's behalf: its proxy, headers, cookies and login. */
export function connectionOf(
  ctx: GatheringContext,
  settings: Settings,
  proxy: ProxySettings | null,
): ConnectionProvider {
  const route = proxy ? ctx.connections.through(proxy) : ctx.connections.straight;
  // The address that an admin gave decides: a site can point `settings.url` anywhere.
  return withAccess(route, settings.addedUrl, settings.access);
}
