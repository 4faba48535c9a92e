// Live updates: GraphQL's `subscription` operations over WebSocket (the graphql-ws protocol), under the limits and
// permissions of queries.
import type { IncomingMessage, Server } from 'node:http';
import {
  getOperationAST,
  GraphQLError,
  parse,
  specifiedRules,
  subscribe,
  validate,
  type DocumentNode,
  type GraphQLSchema,
} from 'graphql';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import { messageOf, Refusal, type Context } from '../../platform/index.js';
import { lengthAsJson, limitAnswer } from './answer-size.js';
import type { ApiContext } from '../context.js';
import { formatErrors } from './errors.js';
import { checkOperation, depthRule, PARSE_OPTIONS } from './check-operation.js';
import type { ContextOfRequest } from '../http/request-context.js';
import { logOfRequest } from '../http/request-log.js';
import type { Caller } from '../sharing/caller.js';
import type { Lanes } from '../sharing/lanes.js';
import { SocketShare } from '../sharing/socket-share.js';

const MAX_MESSAGE_BYTES = 64 * 1024;
const MAX_SOCKETS = 10_000;
const MAX_SOCKETS_PER_CLIENT = 500;
const MAX_OPERATIONS_PER_SOCKET = 20;
const CLOSING_MS = 1000;
const TRY_AGAIN_LATER = 1013;
const TOO_MANY_SOCKETS =
  'HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\n\r\n' +
  `A client may have ${MAX_SOCKETS_PER_CLIENT} sockets, and a server ${MAX_SOCKETS}.\n`;

interface Connection {
  connectionParams?: Readonly<Record<string, unknown>>;
  extra: { request: IncomingMessage };
}

interface Parts {
  schema: GraphQLSchema;
  contextOf: ContextOfRequest;
  callerOf(request: IncomingMessage): Caller;
  lanes: Lanes;
}

/** Returns the function that closes every socket. */
export function startLiveEndpoint(
  { log, config }: Context,
  server: Server,
  { schema, contextOf, callerOf, lanes }: Parts,
): () => Promise<void> {
  const sockets = new WebSocketServer({ noServer: true, path: '/graphql', maxPayload: MAX_MESSAGE_BYTES });
  const socketsOfNetwork = new Map<string, number>();
  const shares = new WeakMap<IncomingMessage, SocketShare>();

  function countSocket(network: string, change: 1 | -1): void {
    const count = (socketsOfNetwork.get(network) ?? 0) + change;
    if (count > 0) socketsOfNetwork.set(network, count);
    else socketsOfNetwork.delete(network);
  }

  server.on('upgrade', (request, socket, head) => {
    const caller = callerOf(request);
    const hasItsFill =
      !caller.isLocal && (socketsOfNetwork.get(caller.network) ?? 0) >= MAX_SOCKETS_PER_CLIENT;
    if (hasItsFill || sockets.clients.size >= MAX_SOCKETS) {
      socket.on('error', () => socket.destroy()).end(TOO_MANY_SOCKETS, () => socket.destroy());
      return;
    }
    sockets.handleUpgrade(request, socket, head, (client) => {
      const share = new SocketShare(lanes, caller, config.requestSeconds);
      shares.set(request, share);
      countSocket(caller.network, 1);
      share.signal.addEventListener('abort', () => client.close(TRY_AGAIN_LATER, share.refusal?.message));
      client.on('close', () => {
        countSocket(caller.network, -1);
        share.end(new Refusal('CONFLICT', 'The socket has closed.'));
      });
      sockets.emit('connection', client, request);
    });
  });

  // A browser cannot set a socket's headers, so the token may come in the first message.
  function withContext<Result>(
    { connectionParams = {}, extra }: Connection,
    use: (ctx: ApiContext) => Result,
  ): Promise<Result> {
    const share = shares.get(extra.request) as SocketShare;
    const given = connectionParams.authorization ?? connectionParams.Authorization;
    return share.inRequestTurn(async () => {
      const ctx = await contextOf(extra.request, share, typeof given === 'string' ? given : undefined);
      share.signIn(ctx.actor);
      share.watchStretch();
      return use(ctx);
    });
  }

  const endpoint = useServer(
    {
      isProd: true,
      onConnect: (connection) =>
        withContext(connection, () => undefined).then(
          () => true,
          (error: unknown) => (error instanceof Refusal ? false : Promise.reject(error as Error)),
        ),
      async onSubscribe(connection, _id, { query, operationName, variables }) {
        try {
          if (Object.keys(connection.subscriptions).length > MAX_OPERATIONS_PER_SOCKET) {
            throw new Refusal(
              'RATE_LIMITED',
              `A socket may have ${MAX_OPERATIONS_PER_SOCKET} subscriptions.`,
            );
          }
          return await withContext(connection, (ctx) => {
            const document = readDocument(schema, query);
            const definition = getOperationAST(document, operationName);
            if (definition?.operation !== 'subscription') {
              throw new Refusal(
                'BAD_USER_INPUT',
                'A socket takes subscriptions. Send queries and mutations by POST.',
              );
            }
            const operation = {
              schema,
              document,
              definition,
              operationName: definition.name?.value,
              variableValues: variables ?? {},
            };
            const checked = checkOperation(operation, ctx.share);
            if ('faults' in checked) throw new Refusal('BAD_USER_INPUT', checked.faults.join(' '));
            return { ...operation, contextValue: ctx };
          });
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
      onNext(_connection, _id, _payload, { contextValue }, { data, errors }) {
        const ctx = contextValue as ApiContext;
        ctx.trace.bodyCharacters = 0;
        limitAnswer(ctx, lengthAsJson(data));
        return ctx.share.refusal ? {} : { data, errors: formatErrors(errors, ctx.log) };
      },
      // A send that fails because the client has gone is no fault of the server's.
      onError: ({ extra: { request } }, _id, _payload, errors) =>
        request.socket.writable
          ? formatErrors(errors, logOfRequest(log, request))
          : [{ message: 'The socket has closed.' }],
    },
    sockets,
  );

  return async () => {
    const impatience = setTimeout(() => sockets.clients.forEach((client) => client.terminate()), CLOSING_MS);
    await endpoint.dispose();
    clearTimeout(impatience);
  };
}

function readDocument(schema: GraphQLSchema, query: string): DocumentNode {
  try {
    const document = parse(query, PARSE_OPTIONS);
    const [fault] = validate(schema, document, [...specifiedRules, depthRule]);
    if (fault) throw fault;
    return document;
  } catch (error) {
    throw new Refusal('BAD_USER_INPUT', messageOf(error).slice(0, 500));
  }
}

function failWith(error: GraphQLError | undefined): AsyncIterable<never> {
  const cause = error?.originalError ?? new Refusal('BAD_USER_INPUT', messageOf(error));
  return { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(cause) }) };
}
