// Follows the schema from every query, for as long as it meets a field or an object that it has not met before.
import { getNamedType, getNullableType, isEnumType, isLeafType, isNonNullType } from 'graphql';
import type { GraphQLField, GraphQLObjectType } from 'graphql';
import type { Client } from '../support/app.js';
import { SCHEMA } from '../support/operations.js';

type Field = GraphQLField<unknown, unknown>;

interface Call {
  field: Field;
  text: string;
}

/** The values to try for an argument, in GraphQL's syntax: by `field.argument`, by its name or by its type. */
export type Values = Record<string, (string | number)[]>;

/** A call for each combination of the arguments' values. Enumerations are tried in full. */
function callsOf(field: Field, values: Values, pageSize: number): Call[] {
  let combinations: string[][] = [[]];
  for (const { name, type, defaultValue } of field.args) {
    const named = getNamedType(type);
    const isRequired = isNonNullType(type) && defaultValue === undefined;
    let tried = values[`${field.name}.${name}`] ?? values[name];
    if (name === 'first') tried = [pageSize];
    if (!tried && isEnumType(named) && named === getNullableType(type)) {
      tried = [
        ...named.getValues().map((value) => value.name),
        ...(isRequired || defaultValue ? [] : ['null']),
      ];
    }
    tried ??= isRequired ? values[named.name] : undefined;
    if (!tried && isRequired) {
      throw new Error(`Give values for "${field.name}.${name}" in test/access/leaks.test.ts`);
    }
    if (tried) {
      combinations = combinations.flatMap((others) => tried.map((value) => [...others, `${name}: ${value}`]));
    }
  }
  return combinations.map((given) => ({
    field,
    text: field.name + (given.length ? `(${given.join(', ')})` : ''),
  }));
}

const typeOf = ({ field }: Call) => getNamedType(field.type) as GraphQLObjectType;
const isLeaf = (call: Call) => isLeafType(typeOf(call));
const under = (objects, key: string) => objects.flatMap((object) => object?.[key] ?? []);

/** All that the caller was sent, errors too, by path. `reached` gets each `Type.field` that was answered. */
export async function walk(client: Client, values: Values, skipped: string[], reached: Set<string>) {
  const replies: [path: string, text: string][] = [];
  const met = new Set<string>();
  const queue: Call[][] = [[]];
  const callsOn = (type: GraphQLObjectType, depth: number) =>
    Object.values(type.getFields())
      .filter(({ name }) => depth > 0 || !skipped.includes(name))
      .flatMap((field) => callsOf(field, values, depth === 0 ? 10 : 2));

  function selectionOf(call: Call, depth: number) {
    if (isLeaf(call)) return call.text;
    const leaves = callsOn(typeOf(call), depth + 1).filter(isLeaf);
    return `${call.text} { __typename ${'id' in typeOf(call).getFields() ? 'id' : ''} ${leaves.map((leaf, index) => `leaf${index}: ${leaf.text}`).join(' ')} }`;
  }

  async function ask(path: Call[], type: GraphQLObjectType, calls: Call[]) {
    const inner = calls.map((call, index) => `call${index}: ${selectionOf(call, path.length)}`).join(' ');
    const { data, errors } = await client.send(
      `{ ${path.reduceRight((rest, { text }) => `step: ${text} { ${rest} }`, inner)} }`,
    );
    const where = path.map(({ text }) => text).join('.');
    replies.push([where, JSON.stringify(errors ?? '')]);
    // One refusal can blank out the fields beside it.
    const parents = path.reduce((objects) => under(objects, 'step'), data ? [data] : []);
    if (errors && parents.length === 0 && calls.length > 1) {
      const half = Math.ceil(calls.length / 2);
      await Promise.all([ask(path, type, calls.slice(0, half)), ask(path, type, calls.slice(half))]);
      return;
    }
    // No caller can go this way. The test checks that another way reaches the field.
    if (errors?.[0].message.startsWith("The operation's cost")) return;
    const fault = errors?.find((error) => !error.path || error.extensions.code === 'INTERNAL_SERVER_ERROR');
    if (fault) throw new Error(`${where}.${calls[0].text}: ${fault.message}`);

    for (const [index, call] of calls.entries()) {
      const name = `${type.name}.${call.field.name}`;
      const results = under(parents, `call${index}`).map((result) => JSON.stringify(result));
      replies.push([`${where}.${call.text}`, results.join()]);
      if (parents.length > 0) reached.add(name);
      if (isLeaf(call)) continue;
      // An object without an id is known by the field that gave it.
      const keys = under(parents, `call${index}`).map(({ __typename, id }) =>
        id ? `${__typename} ${id}` : name,
      );
      if (errors?.some((error) => /^leaf/.test(error.path.at(-1)))) keys.push(`refused in ${name}`);
      // A search's hits have snippets, which the same articles lack elsewhere.
      const isAlwaysNew = path.length === 0 || (path.length === 1 && path[0].field.name === 'search');
      const isNew = keys.some((key) => isAlwaysNew || !met.has(key));
      for (const key of keys) met.add(key);
      if (isNew) queue.push([...path, call]);
    }
  }

  for (const path of queue) {
    const type = path.length > 0 ? typeOf(path.at(-1)!) : SCHEMA.getQueryType()!;
    const calls = callsOn(type, path.length);
    if (path.length > 0) await ask(path, type, calls);
    else await Promise.all(calls.map((call) => ask(path, type, [call])));
  }
  return replies;
}
