import {
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
} from 'graphql';
import { createSchema } from '../../src/api/graphql/schema.js';

export const SCHEMA = createSchema();

/** Every query, mutation and subscription, with a text that takes its arguments as variables. */
export const OPERATIONS = [
  SCHEMA.getQueryType()!,
  SCHEMA.getMutationType()!,
  SCHEMA.getSubscriptionType()!,
].flatMap((root) =>
  Object.values(root.getFields()).map(({ name, args, type }) => {
    const kind = root.name.toLowerCase();
    const listed = (write) => (args.length > 0 ? `(${args.map(write).join(', ')})` : '');
    const variables = listed((argument) => `$${argument.name}: ${argument.type}`);
    const call = name + listed((argument) => `${argument.name}: $${argument.name}`);
    const selection = isLeafType(getNamedType(type)) ? '' : '{ __typename }';
    return { kind, name, args, text: `${kind} ${variables} { ${call} ${selection} }` };
  }),
);

const PLAIN = { String: 'Plain words', Int: 3, Float: 1, Boolean: true, DateTime: '2999-01-01', JSON: {} };
const PLAIN_BY_NAME = { email: 'new@example.org', schedule: '0 6 * * *', adapter: 'rss', host: '127.0.0.1' };

function plainValue({ name, type }, id: string) {
  const inner = getNullableType(type);
  if (isListType(inner)) return [];
  if (isInputObjectType(inner)) return plainValues(Object.values(inner.getFields()), id);
  if (isEnumType(inner)) return inner.getValues()[0].name;
  return inner.name === 'ID' ? id : (PLAIN_BY_NAME[name] ?? PLAIN[inner.name]);
}

/** Ordinary values for the required ones among these arguments or input fields. */
export function plainValues(inputs, id = '1') {
  const required = inputs.filter(({ type }) => isNonNullType(type));
  return Object.fromEntries(required.map((input) => [input.name, plainValue(input, id)]));
}
