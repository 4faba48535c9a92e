import type { IncomingMessage, ServerResponse } from 'node:http';
import { ApolloServer, HeaderMap, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { GraphQLSchema } from 'graphql';
import { messageOf, Refusal, type Context } from '../../platform/index.js';
import { cachingHeaders, isReusable } from './caching-rules.js';
import type { RequestContext } from '../context.js';
import { formatError } from './errors.js';
import { asGateway, createExecutor, type Executor } from './executor.js';
import { HttpRefusal } from '../http/http-replies.js';
import { KnownQueries } from './known-queries.js';
import { readBody } from '../http/read-body.js';
import { depthRule, isNestedDeeperThan, MAX_JSON_NESTING, MAX_KEY_LENGTH, MAX_TOKENS } from '../limits.js';
import type { ContextOfRequest } from '../http/request-context.js';
import { requestOrigins } from '../http/request-origin.js';
import { ResponseCache } from './response-cache.js';
import { sendReply, type Reply } from '../http/send-reply.js';
import type { RequestShare } from '../sharing/request-share.js';
import { onlySignsIn } from '../signing-in.js';

export interface GraphqlEndpoint {
  answer(
    request: IncomingMessage,
    response: ServerResponse,
    search: string,
    share: RequestShare,
  ): Promise<void>;
  stop(): Promise<void>;
}

export async function startGraphqlEndpoint(
  system: Context,
  schema: GraphQLSchema,
  contextOf: ContextOfRequest,
): Promise<GraphqlEndpoint> {
  const executor = createExecutor(schema);
  const knownQueries = new KnownQueries(executor);
  const apollo = createApollo(system, schema, executor);
  await apollo.start();

  const { cacheMegabytes, cdnSeconds } = system.config;
  const cache =
    cacheMegabytes > 0
      ? new ResponseCache(system.db, cacheMegabytes, requestOrigins(system.config))
      : undefined;

  async function answer(
    request: IncomingMessage,
    response: ServerResponse,
    search: string,
    share: RequestShare,
  ): Promise<void> {
    const body = request.method === 'POST' ? await readJsonBytes(request) : undefined;
    if (body && body.length > MAX_KEY_LENGTH) share.watchStretch();
    const make = (): Promise<Reply> => execute(request, share, search, body && parseJson(body));
    const reply = await (cache ? cache.answer(request, body, make) : make());
    if (!share.refusal) await sendReply(request, response, reply);
  }

  async function execute(
    request: IncomingMessage,
    share: RequestShare,
    search: string,
    body: unknown,
  ): Promise<Reply> {
    const ctx = await contextOf(request, share).catch((error: unknown) => {
      const hasBadToken = error instanceof Refusal && error.code === 'UNAUTHENTICATED';
      if (hasBadToken && onlySignsIn(body)) return contextOf(request, share, '');
      throw error;
    });
    const reply = await knownQueries.answer(ctx, request, body, () => askApollo(ctx, request, search, body));
    reply.isReusable = cache !== undefined && isReusable(ctx);
    return reply;
  }

  async function askApollo(
    ctx: RequestContext,
    request: IncomingMessage,
    search: string,
    body: unknown,
  ): Promise<Reply> {
    const headers = new HeaderMap();
    for (const name of ['accept', 'content-type'] as const) {
      const value = request.headers[name];
      if (value) headers.set(name, value);
    }
    // Apollo refuses HEAD. Node leaves out the body by itself.
    const method = request.method === 'HEAD' ? 'GET' : (request.method ?? 'GET');
    const result = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { method, headers, search, body },
      context: () => Promise.resolve(ctx),
    });
    return {
      status: result.status ?? 200,
      headers: { ...Object.fromEntries(result.headers), ...cachingHeaders(request, ctx, cdnSeconds) },
      body: result.body.kind === 'complete' ? result.body.string : '',
    };
  }

  return { answer, stop: () => apollo.stop() };
}

/** Apollo parses and validates only a document that is new to it, and a large one takes a tenth of a second. */
const watchingValidation: ApolloServerPlugin<RequestContext> = {
  requestDidStart: async ({ contextValue }) => ({
    async parsingDidStart() {
      await contextValue.share.giveWay();
      contextValue.share.watchStretch();
    },
  }),
};

function createApollo(
  { log }: Context,
  schema: GraphQLSchema,
  executor: Executor,
): ApolloServer<RequestContext> {
  return new ApolloServer<RequestContext>({
    gateway: asGateway(schema, executor),
    introspection: true,
    // Credentials travel only in a header that browsers never add by themselves.
    csrfPrevention: false,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    logger: log,
    parseOptions: { maxTokens: MAX_TOKENS },
    validationRules: [depthRule],
    formatError: (formatted, error) => formatError(formatted, error, log),
    plugins: [
      watchingValidation,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}

function readJsonBytes(request: IncomingMessage): Promise<Buffer> {
  if (!request.headers['content-type']?.toLowerCase().startsWith('application/json')) {
    throw new HttpRefusal(415, 'Send the request as JSON, with the header "Content-Type: application/json".');
  }
  return readBody(request);
}

function parseJson(body: Buffer): unknown {
  let parsed: unknown;
  try {
    parsed = JSON.parse(body.toString());
  } catch (error) {
    throw new HttpRefusal(400, `The request body is not JSON: ${messageOf(error)}`);
  }
  if (isNestedDeeperThan(MAX_JSON_NESTING, parsed)) {
    throw new HttpRefusal(400, `The request body is nested deeper than ${MAX_JSON_NESTING} levels.`);
  }
  return parsed;
}
