import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { checkInput } from '../../platform/index.js';
import { openProxy } from './proxies.js';
import type { GatheringContext } from '../services.js';
import { failureOf } from '../runs/visit-source.js';

export interface ProxyTest {
  ok: boolean;
  status: number | null;
  error: string | null;
  milliseconds: number;
}

const TIMEOUT_MS = 10_000;
const target = z.object({
  url: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).max(8000),
});

/** Asks for the headers of `url` through a saved proxy. */
export async function testProxy(ctx: GatheringContext, id: string, address: string): Promise<ProxyTest> {
  requirePermission(ctx.actor, 'manage proxies');
  const { url } = checkInput(target, { url: address });
  const proxy = await openProxy(ctx, id);
  const startedAt = performance.now();
  const ended = (status: number | null, error: string | null): ProxyTest => ({
    ok: error === null,
    status,
    error,
    milliseconds: Math.round(performance.now() - startedAt),
  });
  try {
    const { status } = await ctx.connections
      .through(proxy)
      .connect(url, { method: 'HEAD', followRedirects: false, signal: AbortSignal.timeout(TIMEOUT_MS) });
    // Over plain HTTP, a proxy's own error page cannot be told from the site's. 405 is a site that dislikes HEAD.
    const isFailure = status >= 400 && status !== 405;
    return ended(status, isFailure ? `The proxy, or the site behind it, answered HTTP ${status}.` : null);
  } catch (error) {
    return ended(null, failureOf(error, [proxy.password ?? '']).message);
  }
}
