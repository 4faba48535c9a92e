import type { IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache/raw';
import { z } from 'zod';
import type { ParsedOperation, RequestContext } from '../context.js';
import type { Executor } from './executor.js';
import { MAX_KEY_LENGTH } from '../limits.js';
import type { Reply } from '../http/send-reply.js';

const MAX_KNOWN_CHARACTERS = 200_000;

const plainRequestSchema = z.object({
  query: z.string().max(MAX_KEY_LENGTH),
  operationName: z.string().max(200).nullish(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  extensions: z.object({ persistedQuery: z.never().optional() }).nullish(),
});

/** A posted query that Apollo has answered once goes straight to the executor, which saves a fifth of a short read. */
export class KnownQueries {
  private readonly known = new LRUCache<string, { parsed: ParsedOperation; headers: Reply['headers'] }>({
    maxSize: MAX_KNOWN_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
  });

  constructor(private readonly run: Executor) {}

  /** Whatever is new or unusual, and every error, is left to `askApollo`. */
  async answer(
    ctx: RequestContext,
    request: IncomingMessage,
    body: unknown,
    askApollo: () => Promise<Reply>,
  ): Promise<Reply> {
    const plain = plainRequestSchema.safeParse(body).data;
    if (!plain) return askApollo();
    const key = `${request.headers.accept}\n${JSON.stringify(plain.operationName)}\n${plain.query}`;
    const known = this.known.get(key);
    if (known) {
      const result = await this.run(ctx, known.parsed, plain.variables ?? {});
      if (result.errors) return askApollo();
      return { status: 200, headers: known.headers, body: `${JSON.stringify(result)}\n` };
    }
    const reply = await askApollo();
    const parsed = ctx.trace.cleanQuery;
    if (parsed && reply.status === 200) this.known.set(key, { parsed, headers: reply.headers });
    return reply;
  }
}
