// A request is answered from the response cache, or else by Apollo Server.
import type { IncomingMessage } from 'node:http';
import { HeaderMap } from '@apollo/server';
import type { GraphQLSchema } from 'graphql';
import { can } from '../../accounts/index.js';
import { Refusal, type Context } from '../../platform/index.js';
import type { RequestContext } from '../context.js';
import type { ContextOfRequest } from '../http/request-context.js';
import type { Reply } from '../http/send-reply.js';
import type { RequestShare } from '../sharing/request-share.js';
import { createApollo } from './apollo.js';
import { KnownQueries } from './known-queries.js';
import { parseJson, readJsonBytes } from './read-json.js';
import { MAX_KEY_LENGTH, ResponseCache } from './response-cache.js';
import { onlySignsIn } from './signing-in.js';

export interface GraphqlEndpoint {
  answer(request: IncomingMessage, search: string, share: RequestShare): Promise<Reply>;
  stop(): Promise<void>;
}

export async function startGraphqlEndpoint(
  { config, db, log }: Context,
  schema: GraphQLSchema,
  contextOf: ContextOfRequest,
): Promise<GraphqlEndpoint> {
  const cache = config.cacheMegabytes > 0 ? new ResponseCache(db, config) : undefined;
  const apollo = createApollo(schema, log);
  const knownQueries = new KnownQueries();
  await apollo.start();

  async function makeReply(
    request: IncomingMessage,
    search: string,
    share: RequestShare,
    body: unknown,
  ): Promise<Reply> {
    const ctx = await contextOf(request, share).catch((error: unknown) => {
      const hasBadToken = error instanceof Refusal && error.code === 'UNAUTHENTICATED';
      if (hasBadToken && onlySignsIn(body)) return contextOf(request, share, '');
      throw error;
    });
    const reply = await knownQueries.answer(ctx, request.headers.accept, body, () =>
      askApollo(ctx, request, search, body),
    );
    reply.isReusable = cache !== undefined && isReusable(ctx);
    return reply;
  }

  async function askApollo(
    ctx: RequestContext,
    request: IncomingMessage,
    search: string,
    body: unknown,
  ): Promise<Reply> {
    // Apollo refuses HEAD. Node leaves out the body by itself.
    const method = request.method === 'HEAD' ? 'GET' : (request.method ?? 'GET');
    const headers = new HeaderMap();
    for (const name of ['accept', 'content-type'] as const) {
      const value = request.headers[name];
      if (value) headers.set(name, value);
    }
    const answered = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { method, headers, search, body },
      context: () => Promise.resolve(ctx),
    });

    const caching: Reply['headers'] =
      ctx.trace.cleanQuery && method === 'GET'
        ? { 'cache-control': cacheControl(ctx), vary: 'Authorization, Accept' }
        : { 'cache-control': 'no-store' };
    return {
      status: answered.status ?? 200,
      headers: { ...Object.fromEntries(answered.headers), ...caching },
      body: answered.body.kind === 'complete' ? answered.body.string : '',
    };
  }

  async function answer(request: IncomingMessage, search: string, share: RequestShare): Promise<Reply> {
    const body = request.method === 'POST' ? await readJsonBytes(request) : undefined;
    if (body && body.length > MAX_KEY_LENGTH) share.watchStretch();
    const make = (): Promise<Reply> => makeReply(request, search, share, body && parseJson(body));
    return cache ? cache.answer(request, body, make) : make();
  }

  return { answer, stop: () => apollo.stop() };
}

/**
 * Whether the answer follows from the request and the database alone. That leaves out sessions, which end by the
 * clock, and staff, whose queries can ask other services.
 */
function isReusable({ actor, trace }: RequestContext): boolean {
  if (!trace.cleanQuery || trace.usedCircumstances) return false;
  return actor.sessionId === undefined && !can(actor, 'search other services');
}

// "no-cache" lets a copy be stored, but used only after its ETag has been checked.
function cacheControl(ctx: RequestContext): string {
  const { actor, config } = ctx;
  if (actor.role !== null) return 'private, no-cache';
  return config.cdnSeconds > 0 && isReusable(ctx)
    ? `public, max-age=0, s-maxage=${config.cdnSeconds}`
    : 'public, no-cache';
}
