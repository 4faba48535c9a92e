// The limits on an operation, whether it comes over HTTP or a socket.
import { maxDepthRule } from '@escape.tech/graphql-armor-max-depth';
import {
  getVariableValues,
  type DocumentNode,
  type GraphQLError,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type ValidationRule,
} from 'graphql';
import { messageOf } from '../../platform/index.js';
import type { Share } from '../sharing/share.js';
import { costOf } from './cost.js';

export const PARSE_OPTIONS = { maxTokens: 4000 };
const MAX_DEPTH = 12;

export const depthRule: ValidationRule = maxDepthRule({
  n: MAX_DEPTH,
  flattenFragments: true,
  propagateOnRejection: false,
  onReject: [(validation, error) => validation?.reportError(error)],
});

/** Of a valid document. It serves as the arguments of graphql-js's `execute` and `subscribe`. */
export interface Operation {
  schema: GraphQLSchema;
  document: DocumentNode;
  /** The same object for as long as the document is known. */
  definition: OperationDefinitionNode;
  operationName: string | undefined;
  variableValues: Record<string, unknown>;
}

/** The last acceptable cost, and the shape of the variables that it holds for. */
const prices = new WeakMap<OperationDefinitionNode, { shape: string; cost: number }>();

/** Its cost, or what the client is told if its variables do not fit or it costs too much. */
export function checkOperation(operation: Operation, share: Share): { cost: number } | { faults: string[] } {
  const { schema, document, definition, operationName, variableValues } = operation;
  const declared = definition.variableDefinitions ?? [];
  const { errors, coerced } = getVariableValues(schema, declared, variableValues, { maxErrors: 10 });
  if (errors) return { faults: errors.map(describeVariableFault) };

  const shape = JSON.stringify(coerced, keepWhatAffectsCost);
  const known = prices.get(definition);
  if (known?.shape === shape) return known;
  share.watchStretch();
  try {
    const cost = costOf(schema, document, operationName, variableValues);
    prices.set(definition, { shape, cost });
    return { cost };
  } catch (error) {
    return { faults: [messageOf(error)] };
  }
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
