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
import type { ApiContext, ParsedOperation } from './context.js';
import { assignLog } from './errors.js';
import { findCostFault } from './limits.js';

// Compiling takes milliseconds, which a query that is sent only once or twice would never earn back.
const RUNS_BEFORE_COMPILING = 3;

interface Plan {
  runs: number;
  compiled?: CompiledQuery;
  /** The page sizes and switches with which the cost was last found acceptable. */
  affordableWith?: string;
}

export type Executor = (
  ctx: ApiContext,
  parsed: ParsedOperation,
  variables: Record<string, unknown>,
) => Promise<ExecutionResult>;

/** Runs valid operations, through graphql-jit once they recur, and notes each outcome in the request's trace. */
export function createExecutor(schema: GraphQLSchema): Executor {
  // Parsed documents are kept in bounded caches, and a plan lives as long as its document does.
  const plans = new WeakMap<OperationDefinitionNode, Plan>();

  async function run(
    context: ApiContext,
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
    const sizes = JSON.stringify(Object.entries(coerced).filter(([, value]) => affectsCost(value)));
    if (plan.affordableWith !== sizes) {
      const fault = findCostFault(schema, document, operationName, variableValues);
      if (fault) return badRequest(fault);
      plan.affordableWith = sizes;
    }

    if (operation.operation === 'query' && ++plan.runs === RUNS_BEFORE_COMPILING) {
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
): ApolloServerOptionsWithGateway<ApiContext>['gateway'] {
  async function executor(
    execution: ParsedOperation & { request: { variables?: Record<string, unknown> }; context: unknown },
  ): Promise<ExecutionResult> {
    const { document, operation, request } = execution;
    if (!operation) return badRequest('operationName must name one operation of the document.');
    const ctx = execution.context as ApiContext;
    // A known query that failed has run already, and comes here only for Apollo to report its errors.
    return ctx.trace.result ?? run(ctx, { document, operation }, request.variables ?? {});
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

function affectsCost(value: unknown): boolean {
  return value === null || typeof value === 'number' || typeof value === 'boolean';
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
