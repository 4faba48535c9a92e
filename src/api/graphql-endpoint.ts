import type { IncomingMessage, ServerResponse } from 'node:http';
import { ApolloServer, HeaderMap } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { GraphQLSchema } from 'graphql';
import { messageOf, type Context } from '../platform/index.js';
import type { ApiContext } from './context.js';
import { formatError } from './errors.js';
import { compilingGateway } from './executor.js';
import { HttpRefusal } from './http-replies.js';
import { readBody } from './read-body.js';
import { depthRule, MAX_TOKENS } from './limits.js';
import type { ContextOfRequest } from './request-context.js';

export interface GraphqlEndpoint {
  answer(request: IncomingMessage, response: ServerResponse, search: string): Promise<void>;
  stop(): Promise<void>;
}

export async function startGraphqlEndpoint(
  system: Context,
  schema: GraphQLSchema,
  contextOf: ContextOfRequest,
): Promise<GraphqlEndpoint> {
  const apollo = createApollo(system, schema);
  await apollo.start();

  async function answer(request: IncomingMessage, response: ServerResponse, search: string): Promise<void> {
    const body = request.method === 'POST' ? await readJson(request) : undefined;
    const ctx = await contextOf(request);
    const headers = new HeaderMap();
    for (const name of ['accept', 'content-type'] as const) {
      const value = request.headers[name];
      if (value) headers.set(name, value);
    }
    const reply = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { method: request.method ?? 'GET', headers, search, body },
      context: () => Promise.resolve(ctx),
    });
    response.statusCode = reply.status ?? 200;
    response.setHeader('cache-control', 'no-store');
    for (const [name, value] of reply.headers) response.setHeader(name, value);
    response.end(reply.body.kind === 'complete' ? reply.body.string : undefined);
  }

  return { answer, stop: () => apollo.stop() };
}

function createApollo({ log }: Context, schema: GraphQLSchema): ApolloServer<ApiContext> {
  return new ApolloServer<ApiContext>({
    gateway: compilingGateway(schema),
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
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  if (!request.headers['content-type']?.toLowerCase().startsWith('application/json')) {
    throw new HttpRefusal(415, 'Send the request as JSON, with the header "Content-Type: application/json".');
  }
  const body = await readBody(request);
  try {
    return JSON.parse(body.toString());
  } catch (error) {
    throw new HttpRefusal(400, `The request body is not JSON: ${messageOf(error)}`);
  }
}
