import { LRUCache } from 'lru-cache/raw';
import { z } from 'zod';
import type { RequestContext } from '../context.js';
import type { Reply } from '../http/send-reply.js';
import { answerOperation } from './apollo.js';
import type { Operation } from './check-operation.js';
import { MAX_KEY_LENGTH } from './response-cache.js';

const MAX_KNOWN_CHARACTERS = 200_000;

const plainRequestSchema = z.object({
  query: z.string().max(MAX_KEY_LENGTH),
  operationName: z.string().max(200).nullish(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  extensions: z.object({ persistedQuery: z.never().optional() }).nullish(),
});

/**
 * A posted query that Apollo has accepted once goes straight to the same executor. Apollo's own work on a request is
 * some 70 µs, which would make reading one article a quarter dearer.
 */
export class KnownQueries {
  private readonly known = new LRUCache<string, { operation: Operation; headers: Reply['headers'] }>({
    maxSize: MAX_KNOWN_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
  });

  async answer(
    ctx: RequestContext,
    accept: string | undefined,
    body: unknown,
    askApollo: () => Promise<Reply>,
  ): Promise<Reply> {
    const plain = plainRequestSchema.safeParse(body).data;
    if (!plain) return askApollo();
    const key = `${accept}\n${JSON.stringify(plain.operationName)}\n${plain.query}`;
    const known = this.known.get(key);
    if (known) {
      const result = await answerOperation(ctx, {
        ...known.operation,
        variableValues: plain.variables ?? {},
      });
      // With no data it was refused before it ran, and Apollo gives that its status.
      if ('data' in result) {
        return { status: 200, headers: known.headers, body: `${JSON.stringify(result)}\n` };
      }
    }
    const reply = await askApollo();
    const operation = ctx.trace.cleanQuery;
    if (operation && reply.status === 200) {
      this.known.set(key, { operation: { ...operation, variableValues: {} }, headers: reply.headers });
    }
    return reply;
  }
}
