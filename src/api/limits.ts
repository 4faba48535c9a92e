import { getNullableType, isListType, type DocumentNode, type GraphQLSchema } from 'graphql';
import { getComplexity, type ComplexityEstimatorArgs } from 'graphql-query-complexity';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, messageOf } from '../platform/index.js';

export const MAX_BODY_BYTES = 4 * 1024 * 1024;
export const MAX_TOKENS = 4000;
export const MAX_DEPTH = 12;
const MAX_COST = 100_000;

// Each of these is at least one statement, where other fields are read in batches.
const ROOT_FIELD_COST: Record<string, number> = { Query: 200, Mutation: 1000 };
const ASSUMED_LIST_LENGTH = 10;

/** Why an operation asks too much, if it does. The cost is roughly the number of values asked for. */
export function findCostFault(
  schema: GraphQLSchema,
  query: DocumentNode,
  operationName: string | undefined,
  variables: Record<string, unknown>,
): string | null {
  try {
    const cost = getComplexity({ schema, query, operationName, variables, estimators: [estimate] });
    if (cost <= MAX_COST) return null;
    return `The operation's cost is ${cost}, and the limit is ${MAX_COST}. Ask for smaller pages or fewer nested lists.`;
  } catch (error) {
    // The library gives up on fragments that multiply into too many fields.
    return messageOf(error);
  }
}

function estimate({ type, field, args, childComplexity }: ComplexityEstimatorArgs): number {
  const ownCost = ROOT_FIELD_COST[type.name] ?? 1;
  if (field.args.some((argument) => argument.name === 'first')) {
    // A size out of range gets its own, clearer refusal.
    const size = typeof args.first === 'number' ? args.first : DEFAULT_PAGE_SIZE;
    return ownCost + Math.min(Math.max(size, 1), MAX_PAGE_SIZE) * childComplexity;
  }
  const isCountedElsewhere = type.name.endsWith('Connection') || type.name.startsWith('__');
  const isList = isListType(getNullableType(field.type)) && !isCountedElsewhere;
  return ownCost + (isList ? ASSUMED_LIST_LENGTH : 1) * childComplexity;
}
