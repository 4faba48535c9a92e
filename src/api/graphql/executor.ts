import type { ApolloServerOptionsWithGateway } from '@apollo/server';
import {
  execute,
  getVariableValues,
  GraphQLError,
  type ExecutionResult,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from 'graphql';
import { compileQuery, isCompiledQuery, type CompiledQuery } from 'graphql-jit';
import { messageOf, Refusal } from '../../platform/index.js';
import { LARGE_ANSWER_CHARACTERS, lengthAsJson, limitAnswer } from './answer-size.js';
import type { ParsedOperation, RequestContext } from '../context.js';
import { assignLog } from './errors.js';
import { COSTLY_FROM, costOf } from './cost.js';

// Compiling takes milliseconds, which a query that is sent only once or twice would never earn back.
const RUNS_BEFORE_COMPILING = 3;
// Each quotes its path, so thousands would make an answer of their own.
const MAX_ERRORS = 1000;

interface Plan {
  runs: number;
  compiled?: CompiledQuery;
  /** The last acceptable cost, and the shape of the variables that it holds for. */
  priced?: { shape: string; cost: number };
  /** A network. Others who send the same document may ask it for little. */
  gaveLargeAnswerTo?: string;
}

export type Executor = (
  ctx: RequestContext,
  parsed: ParsedOperation,
  variables: Record<string, unknown>,
) => Promise<ExecutionResult>;

/** Runs valid operations, through graphql-jit once they recur, and notes each outcome in the request's trace. */
export function createExecutor(schema: GraphQLSchema): Executor {
  // Parsed documents are kept in bounded caches, and a plan lives as long as its document does.
  const plans = new WeakMap<OperationDefinitionNode, Plan>();

  async function run(
    context: RequestContext,
    { document, operation }: ParsedOperation,
    variableValues: Record<string, unknown>,
  ): Promise<ExecutionResult> {
    if (operation.operation === 'subscription') {
      return badRequest('A subscription needs a WebSocket to /graphql, with the graphql-ws protocol.');
    }
    const operationName = operation.name?.value;
    const { errors, coerced } = getVariableValues(
      schema,
      operation.variableDefinitions ?? [],
      variableValues,
      {
        maxErrors: 10,
      },
    );
    if (errors) return badRequest(...errors.map(describeVariableFault));

    const plan = plans.get(operation) ?? { runs: 0 };
    plans.set(operation, plan);
    const shape = JSON.stringify(coerced, keepWhatAffectsCost);
    if (plan.priced?.shape !== shape) {
      context.share.watchStretch();
      try {
        plan.priced = { shape, cost: costOf(schema, document, operationName, variableValues) };
      } catch (error) {
        return badRequest(messageOf(error));
      }
    }
    const { network } = context.share.caller;
    const isCostly = plan.priced.cost >= COSTLY_FROM || plan.gaveLargeAnswerTo === network;
    await context.share.admit({
      actor: context.actor,
      lane: isCostly ? 'costly' : 'plain',
      kind: operation.operation === 'mutation' ? 'change' : 'query',
    });

    const result = await executePlan(plan, context, { document, operation }, variableValues);
    const length = lengthAsJson(result.data);
    if (length > LARGE_ANSWER_CHARACTERS || context.trace.bodyCharacters > LARGE_ANSWER_CHARACTERS) {
      plan.gaveLargeAnswerTo = network;
      context.share.watchStretch();
    }
    limitAnswer(context, length);
    if (context.share.refusal) throw context.share.refusal;
    return result.errors ? { ...result, errors: result.errors.slice(0, MAX_ERRORS) } : result;
  }

  async function executePlan(
    plan: Plan,
    context: RequestContext,
    { document, operation }: ParsedOperation,
    variableValues: Record<string, unknown>,
  ): Promise<ExecutionResult> {
    const operationName = operation.name?.value;
    if (operation.operation === 'query' && ++plan.runs === RUNS_BEFORE_COMPILING) {
      context.share.watchStretch();
      const compiled = compileQuery(schema, document, operationName);
      if (isCompiledQuery(compiled)) plan.compiled = compiled;
    }
    if (!plan.compiled) {
      return execute({ schema, document, operationName, variableValues, contextValue: context });
    }
    const result = await plan.compiled.query(undefined, context, variableValues);
    return result.errors ? { ...result, errors: result.errors.map(completeError) } : result;
  }

  return async (ctx, parsed, variables) => {
    const result = await run(ctx, parsed, variables);
    ctx.trace.result = result;
    assignLog(result.errors, ctx.log);
    if (parsed.operation.operation === 'query' && !result.errors) ctx.trace.cleanQuery = parsed;
    return result;
  };
}

/** Apollo's `gateway` option is its only way to swap the executor; parsing, validation and HTTP stay Apollo's. */
export function asGateway(
  schema: GraphQLSchema,
  run: Executor,
): ApolloServerOptionsWithGateway<RequestContext>['gateway'] {
  async function executor(
    execution: ParsedOperation & { request: { variables?: Record<string, unknown> }; context: unknown },
  ): Promise<ExecutionResult> {
    const { document, operation, request } = execution;
    if (!operation) return badRequest('operationName must name one operation of the document.');
    const ctx = execution.context as RequestContext;
    // A known query that failed has run already, and comes here only for Apollo to report its errors.
    if (ctx.trace.result) return ctx.trace.result;
    return run(ctx, { document, operation }, request.variables ?? {}).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      // The endpoint answers a request that has ended, so Apollo has nothing to report.
      ctx.share.end(error);
      return { data: null };
    });
  }

  return {
    load: () => Promise.resolve({ executor }),
    onSchemaLoadOrUpdate(notify) {
      notify({ apiSchema: schema, coreSupergraphSdl: '' });
      return () => undefined;
    },
    stop: () => Promise.resolve(),
  };
}

// graphql-jit's errors lack `extensions`, without which Apollo reports any of them as internal.
function completeError({ message, path, originalError }: GraphQLError): GraphQLError {
  return new GraphQLError(message, { path, originalError });
}

/** Page sizes, switches and which filters are given count. The texts and lists that they are given do not. */
function keepWhatAffectsCost(_: string, value: unknown): unknown {
  return typeof value === 'string' || Array.isArray(value) ? '' : value;
}

// The library's message quotes the whole variable, which may hold a password or megabytes of text.
function describeVariableFault({ message }: GraphQLError): string {
  return message
    .replace(/ got invalid value .*?( at "[^"]*")?; (?=[A-Z])/s, ' is not valid$1: ')
    .slice(0, 500);
}

function badRequest(...messages: string[]): ExecutionResult {
  const extensions = { code: 'BAD_USER_INPUT', http: { status: 400 } };
  return { errors: messages.map((message) => new GraphQLError(message, { extensions })) };
}
