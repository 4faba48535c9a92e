// GraphQL subscriptions over WebSocket (the graphql-ws protocol), under the limits and permissions of queries.
import type { IncomingMessage, Server } from 'node:http';
import {
  getOperationAST,
  getVariableValues,
  GraphQLError,
  parse,
  specifiedRules,
  subscribe,
  validate,
  type ExecutionArgs,
  type GraphQLFormattedError,
  type GraphQLSchema,
} from 'graphql';
import type { SubscribePayload } from 'graphql-ws';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import { messageOf, Refusal, type Context } from '../platform/index.js';
import type { ApiContext } from './context.js';
import { formatError } from './errors.js';
import { depthRule, findCostFault, MAX_TOKENS } from './limits.js';
import type { ContextOfRequest } from './request-context.js';
import { logOfRequest } from './request-log.js';

const MAX_MESSAGE_BYTES = 64 * 1024;
const MAX_SOCKETS = 10_000;
const MAX_SUBSCRIPTIONS_PER_SOCKET = 20;
const CLOSING_MS = 1000;

interface Connection {
  connectionParams?: Readonly<Record<string, unknown>>;
  extra: { request: IncomingMessage };
}

/** Returns the function that closes every socket. */
export function startLiveEndpoint(
  { log }: Context,
  server: Server,
  schema: GraphQLSchema,
  contextOf: ContextOfRequest,
): () => Promise<void> {
  const sockets = new WebSocketServer({ noServer: true, path: '/graphql', maxPayload: MAX_MESSAGE_BYTES });
  server.on('upgrade', (request, socket, head) => {
    if (sockets.clients.size >= MAX_SOCKETS) socket.destroy();
    else {
      sockets.handleUpgrade(request, socket, head, (client) => sockets.emit('connection', client, request));
    }
  });

  // A browser cannot set a socket's headers, so the token may come in the first message.
  function contextOfConnection({ connectionParams = {}, extra }: Connection): Promise<ApiContext> {
    const given = connectionParams.authorization ?? connectionParams.Authorization;
    return contextOf(extra.request, typeof given === 'string' ? given : undefined);
  }

  function format({ extra }: Connection, error: GraphQLError): GraphQLFormattedError {
    const extensions = { code: 'INTERNAL_SERVER_ERROR' };
    return formatError({ ...error.toJSON(), extensions }, error, logOfRequest(log, extra.request));
  }

  const endpoint = useServer(
    {
      isProd: true,
      onConnect: (connection) =>
        contextOfConnection(connection).then(
          () => true,
          (error: unknown) => (error instanceof Refusal ? false : Promise.reject(error as Error)),
        ),
      async onSubscribe(connection, _id, payload) {
        try {
          if (Object.keys(connection.subscriptions).length > MAX_SUBSCRIPTIONS_PER_SOCKET) {
            throw new Refusal(
              'RATE_LIMITED',
              `A socket may have ${MAX_SUBSCRIPTIONS_PER_SOCKET} subscriptions.`,
            );
          }
          return { ...prepare(schema, payload), contextValue: await contextOfConnection(connection) };
        } catch (error) {
          return [new GraphQLError(messageOf(error), { originalError: error as Error })];
        }
      },
      // A refusal to subscribe is an error, where graphql-ws would send it as a result.
      async subscribe(args) {
        const result = await subscribe(args);
        if (Symbol.asyncIterator in result) return result;
        return failWith(result.errors?.[0]);
      },
      onNext: (connection, _id, _payload, _args, { data, errors }) => ({
        data,
        errors: errors?.map((error) => format(connection, error)),
      }),
      onError: (connection, _id, _payload, errors) => errors.map((error) => format(connection, error)),
    },
    sockets,
  );

  return async () => {
    const impatience = setTimeout(() => sockets.clients.forEach((client) => client.terminate()), CLOSING_MS);
    await endpoint.dispose();
    clearTimeout(impatience);
  };
}

function failWith(error: GraphQLError | undefined): AsyncIterable<never> {
  const cause = error?.originalError ?? new Refusal('BAD_USER_INPUT', messageOf(error));
  return { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(cause) }) };
}

/** Refuses what is malformed, no subscription, too deep or too costly. */
function prepare(
  schema: GraphQLSchema,
  { query, operationName, variables }: SubscribePayload,
): ExecutionArgs {
  try {
    const document = parse(query, { maxTokens: MAX_TOKENS });
    const [invalid] = validate(schema, document, [...specifiedRules, depthRule]);
    if (invalid) throw invalid;
    const operation = getOperationAST(document, operationName);
    if (operation?.operation !== 'subscription') {
      throw new Error('A socket takes subscriptions. Send queries and mutations by POST.');
    }
    const variableValues = variables ?? {};
    const { errors } = getVariableValues(schema, operation.variableDefinitions ?? [], variableValues);
    const fault =
      errors?.[0]?.message ?? findCostFault(schema, document, operation.name?.value, variableValues);
    if (fault) throw new Error(fault);
    return { schema, document, operationName, variableValues };
  } catch (error) {
    throw new Refusal('BAD_USER_INPUT', messageOf(error).slice(0, 500));
  }
}
