import type { ApolloServerOptionsWithGateway } from '@apollo/server';
import { execute, getVariableValues, GraphQLError } from 'graphql';
import type { DocumentNode, ExecutionResult, GraphQLSchema, OperationDefinitionNode } from 'graphql';
import { compileQuery, isCompiledQuery, type CompiledQuery } from 'graphql-jit';
import type { ApiContext } from './context.js';
import { findCostFault } from './limits.js';

// Compiling takes milliseconds, which a query that is sent only once or twice would never earn back.
const RUNS_BEFORE_COMPILING = 3;

interface Plan {
  runs: number;
  compiled?: CompiledQuery;
  /** The page sizes and switches with which the cost was last found acceptable. */
  affordableWith?: string;
}

interface Execution {
  document: DocumentNode;
  operation?: OperationDefinitionNode;
  request: { variables?: Record<string, unknown> };
  context: unknown;
}

/**
 * Runs operations through graphql-jit. Apollo's `gateway` option is its only way to swap the executor;
 * parsing, validation and the HTTP protocol stay Apollo's.
 */
export function compilingGateway(
  schema: GraphQLSchema,
): ApolloServerOptionsWithGateway<ApiContext>['gateway'] {
  // Apollo keeps parsed documents in a bounded cache, so a plan lives as long as its document does.
  const plans = new WeakMap<OperationDefinitionNode, Plan>();

  async function executor({ document, operation, request, context }: Execution): Promise<ExecutionResult> {
    if (!operation) return badRequest('operationName must name one operation of the document.');
    if (operation.operation === 'subscription') {
      return badRequest('A subscription needs a WebSocket to /graphql, with the graphql-ws protocol.');
    }
    const operationName = operation.name?.value;
    const variableValues = request.variables ?? {};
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
    const { compiled } = plan;
    const result = await (compiled
      ? compiled.query(undefined, context, variableValues)
      : execute({ schema, document, operationName, variableValues, contextValue: context }));
    (context as ApiContext).trace.isCleanQuery = operation.operation === 'query' && !result.errors;
    return compiled && result.errors ? { ...result, errors: result.errors.map(completeError) } : result;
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
