// A request is answered from the response cache, or else it is read, prepared and run.
import type { IncomingMessage } from 'node:http';
import { Kind } from 'graphql';
import { can } from '../../accounts/index.js';
import { Refusal, type Context } from '../../platform/index.js';
import type { RequestContext } from '../context.js';
import { answerTypeFor } from '../http/http-replies.js';
import type { ContextOfRequest } from '../http/request-context.js';
import type { Reply } from '../http/send-reply.js';
import type { RequestShare } from '../sharing/request-share.js';
import { formatErrors, RequestError } from './errors.js';
import type { Operation, PrepareOperation } from './prepare-operation.js';
import { readPostedBytes, readRequest } from './read-request.js';
import { MAX_KEY_LENGTH, ResponseCache } from './response-cache.js';
import { runOperation } from './run-operation.js';

/** The ways to get a token. Clients send their old one with every request, these included. */
const WAYS_IN = ['login', 'register', 'verifyEmail', 'requestPasswordReset', 'resetPassword', '__typename'];

export type GraphqlEndpoint = (
  request: IncomingMessage,
  search: string,
  share: RequestShare,
) => Promise<Reply>;

export function createGraphqlEndpoint(
  { config, db }: Context,
  prepare: PrepareOperation,
  contextOf: ContextOfRequest,
): GraphqlEndpoint {
  const cache = config.cacheMegabytes > 0 ? new ResponseCache(db, config) : undefined;

  async function makeReply(
    request: IncomingMessage,
    search: string,
    share: RequestShare,
    body: Buffer | undefined,
  ): Promise<Reply> {
    const readOperation = async (): Promise<Operation> => prepare(readRequest(search, body), share);
    const ctx = await contextOf(request, share).catch(async (error: unknown) => {
      const hasBadToken = error instanceof Refusal && error.code === 'UNAUTHENTICATED';
      if (hasBadToken && (await readOperation().then(onlySignsIn, () => false))) {
        return contextOf(request, share, '');
      }
      throw error;
    });
    const type = answerTypeFor(request);
    if (!type) throw new RequestError('BAD_REQUEST', ['The Accept header must allow application/json.'], 406);
    const operation = await readOperation();
    const kind = operation.definition.operation;
    if (!body && kind !== 'query') {
      throw new RequestError('BAD_REQUEST', [`Only a query may be sent by GET, not a ${kind}.`], 405, {
        allow: 'POST',
      });
    }
    if (kind === 'subscription') {
      throw new RequestError('BAD_USER_INPUT', [
        'A subscription needs a WebSocket to /graphql, with the graphql-ws protocol.',
      ]);
    }

    const { data, errors } = await runOperation(ctx, operation);
    const isCleanQuery = kind === 'query' && !errors;
    const isReusable = isCleanQuery && followsFromDatabase(ctx);
    return {
      status: 200,
      headers:
        isCleanQuery && !body
          ? {
              'content-type': type,
              'cache-control': cacheControl(ctx, isReusable),
              vary: 'Authorization, Accept',
            }
          : { 'content-type': type, 'cache-control': 'no-store' },
      body: `${JSON.stringify({ errors: formatErrors(errors, ctx.log), data })}\n`,
      isReusable: isReusable && cache !== undefined,
    };
  }

  return async (request, search, share) => {
    const body = await readPostedBytes(request);
    if (body && body.length > MAX_KEY_LENGTH) share.watchStretch();
    const make = (): Promise<Reply> => makeReply(request, search, share, body);
    return cache ? cache.answer(request, body, make) : make();
  };
}

/** Whether it does nothing that depends on who sent it, so that a bad token need not stop it. */
function onlySignsIn({ definition }: Operation): boolean {
  const { operation, selectionSet } = definition;
  return (
    operation === 'mutation' &&
    selectionSet.selections.every((field) => field.kind === Kind.FIELD && WAYS_IN.includes(field.name.value))
  );
}

/**
 * Whether the answer follows from the request and the database alone. That leaves out sessions, which end by the
 * clock, and staff, whose queries can ask other services.
 */
function followsFromDatabase({ actor, trace }: RequestContext): boolean {
  return actor.sessionId === undefined && !can(actor, 'search other services') && !trace.usedCircumstances;
}

// "no-cache" lets a copy be stored, but used only after its ETag has been checked.
function cacheControl({ actor, config }: RequestContext, isReusable: boolean): string {
  if (actor.role !== null) return 'private, no-cache';
  return config.cdnSeconds > 0 && isReusable
    ? `public, max-age=0, s-maxage=${config.cdnSeconds}`
    : 'public, no-cache';
}
