import { GraphQLError, GraphQLScalarType, valueFromASTUntyped } from 'graphql';
import { DateTime } from 'luxon';
import type { Resolvers } from '../types.generated.js';

function parseDateTime(value: unknown): Date {
  const parsed =
    typeof value === 'string' && /^\d{4}/.test(value) && DateTime.fromISO(value, { zone: 'utc' });
  if (!parsed || !parsed.isValid || parsed.year < 1) {
    throw new GraphQLError('A DateTime is ISO 8601 text, such as "2027-01-31" or "2027-01-31T09:00:00Z".');
  }
  return parsed.toJSDate();
}

export const baseResolvers: Resolvers = {
  DateTime: new GraphQLScalarType({
    name: 'DateTime',
    description:
      'An instant in ISO 8601. Answers are in UTC; an input with no zone, or no time, is read as UTC.',
    serialize: (value) => (value as Date).toISOString(),
    parseValue: parseDateTime,
    parseLiteral: (node) => parseDateTime(valueFromASTUntyped(node)),
  }),
};
