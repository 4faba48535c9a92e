import { z } from 'zod';
import { createOnce, requirePermission } from '../../accounts/index.js';
import { checkInput, Refusal, requireRow, shortText, type Context } from '../../platform/index.js';
import { MASK } from './masking.js';
import { ProxyEntity, type Proxy } from './proxy.entity.js';
import type { GatheringContext, ProxyAccess } from '../services.js';
import { SourceEntity } from './source.entity.js';
import { unmaskText } from './unmasking.js';

const protocol = z.enum(['HTTP', 'SOCKS5']).nullish();
const port = z.int().min(1).max(65535);
const host = shortText(253).refine(
  (text) =>
    z.ipv6().safeParse(text.replace(/^\[(.*)\]$/, '$1')).success || /^[\p{L}\p{M}\d._-]+$/u.test(text),
  'must be a host name or IP address, with no scheme, login or port',
);
const login = {
  username: z
    .string()
    .max(1000)
    .regex(/^[^:]*$/, 'cannot hold a colon, which ends the name in a proxy login')
    .nullish(),
  password: z.string().max(4000).nullish(),
};
const newProxy = z.object({ name: shortText(), protocol, host, port, ...login });
const proxyChanges = z.object({
  name: shortText().nullish(),
  protocol,
  host: host.nullish(),
  port: port.nullish(),
  ...login,
});

export async function listProxies(ctx: Context): Promise<Proxy[]> {
  requirePermission(ctx.actor, 'manage proxies');
  return ctx.db.manager.find(ProxyEntity, { order: { id: 'ASC' } });
}

export async function addProxy(ctx: Context, input: z.input<typeof newProxy>): Promise<Proxy> {
  requirePermission(ctx.actor, 'manage proxies');
  const { password, username, protocol, ...address } = checkInput(newProxy, input);
  const sealedPassword = password ? ctx.vault.encrypt(unmaskText('password', password)) : null;
  const id = await createOnce(ctx, { table: 'proxies', request: input }, (tx) =>
    tx.manager.save(ProxyEntity, {
      ...address,
      protocol: protocol ?? 'HTTP',
      username: username ? unmaskText('username', username) : null,
      sealedPassword,
    }),
  );
  return requireRow(ctx.db, ProxyEntity, id);
}

export async function updateProxy(
  ctx: Context,
  id: string,
  input: z.input<typeof proxyChanges>,
): Promise<Proxy> {
  requirePermission(ctx.actor, 'manage proxies');
  const changes = checkInput(proxyChanges, input);
  return ctx.transaction(async (tx) => {
    const proxy = await requireRow(tx, ProxyEntity, id, { lock: true });
    proxy.name = changes.name ?? proxy.name;
    proxy.protocol = changes.protocol ?? proxy.protocol;
    proxy.host = changes.host ?? proxy.host;
    proxy.port = changes.port ?? proxy.port;
    const { username, password } = changes;
    if (username !== undefined) {
      proxy.username = username ? unmaskText('username', username, proxy.username ?? undefined) : null;
    }
    const keepsPassword = password === undefined || (password === MASK && proxy.sealedPassword !== null);
    if (!keepsPassword) {
      proxy.sealedPassword = password ? ctx.vault.encrypt(unmaskText('password', password)) : null;
    }
    return tx.manager.save(ProxyEntity, proxy);
  });
}

export async function deleteProxy(ctx: GatheringContext, id: string): Promise<void> {
  requirePermission(ctx.actor, 'manage proxies');
  await ctx.transaction(async (tx) => {
    await requireRow(tx, ProxyEntity, id, { lock: true });
    // Its sources must not start to call their sites directly without anybody having decided so.
    const user = await tx.manager.findOneBy(SourceEntity, { proxyId: id });
    if (user) throw new Refusal('CONFLICT', `The source "${user.name}" still uses this proxy.`);
    await tx.manager.delete(ProxyEntity, id);
  });
  await ctx.connections.closeProxy(id);
}

export async function openProxy(ctx: Context, id: string): Promise<ProxyAccess> {
  const { protocol, host, port, username, sealedPassword } = await requireRow(ctx.db, ProxyEntity, id);
  const password = sealedPassword === null ? undefined : ctx.vault.decrypt(sealedPassword);
  return { id, protocol, host, port, username: username ?? undefined, password };
}
