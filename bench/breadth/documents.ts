// Writes a request for any root field from the schema, so that a new field needs no text of its own.
import { buildSchema, getNamedType, isLeafType, isObjectType, isRequiredArgument } from 'graphql';
import type { GraphQLField, GraphQLNamedType } from 'graphql';
import { readSdl } from '../../src/api/graphql/sdl.js';

export const schema = buildSchema(readSdl());

export type RootField = GraphQLField<unknown, unknown>;

export const ROOT_FIELDS = {
  query: schema.getQueryType()?.getFields() ?? {},
  mutation: schema.getMutationType()?.getFields() ?? {},
};

/** What a list shows of these, wherever they appear. Their dearer fields are timed one by one. */
const USUAL_SELECTIONS: Record<string, string> = {
  Article: '{ id title url publishedAt summary source { name } categories { name } }',
  ArticleConnection:
    '{ totalCount pageInfo { endCursor } nodes { id title url publishedAt summary source { name } } }',
  Statistics: '{ __typename }',
  User: '{ id name }',
};
const DEPTH = 2;

/** Every field that needs no argument, two objects deep. A connection does not count as one. */
export function selectionOf(type: GraphQLNamedType, depth = DEPTH): string {
  if (!isObjectType(type)) return isLeafType(type) ? '' : '{ __typename }';
  const usual = USUAL_SELECTIONS[type.name];
  if (usual) return usual;
  const depthInside = type.name.endsWith('Connection') ? depth : depth - 1;
  const fields = Object.values(type.getFields())
    .filter((field) => field.name !== 'edges' && !field.args.some(isRequiredArgument))
    .filter((field) => depthInside > 0 || isLeafType(getNamedType(field.type)))
    .map((field) => `${field.name} ${selectionOf(getNamedType(field.type), depthInside)}`);
  return `{ ${fields.join(' ') || '__typename'} }`;
}

export function documentFor(
  operation: keyof typeof ROOT_FIELDS,
  name: string,
  variables: object,
  selection?: string,
): string {
  const field = ROOT_FIELDS[operation][name];
  if (!field) throw new Error(`The schema has no ${operation} ${name}.`);
  const used = field.args.filter((argument) => argument.name in variables);
  const inBrackets = (parts: string[]): string => (parts.length > 0 ? `(${parts.join(', ')})` : '');
  const declared = inBrackets(used.map((argument) => `$${argument.name}: ${String(argument.type)}`));
  const passed = inBrackets(used.map((argument) => `${argument.name}: $${argument.name}`));
  return `${operation} ${declared} { answer: ${name}${passed} ${selection ?? selectionOf(getNamedType(field.type))} }`;
}
