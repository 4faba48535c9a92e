// A screen of the console is timed as all the queries in its `.graphql` file, one after another.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  concatAST,
  getNamedType,
  isEnumType,
  Kind,
  parse,
  print,
  separateOperations,
  typeFromAST,
} from 'graphql';
import type { OperationDefinitionNode } from 'graphql';
import { ROOT_FIELDS, schema } from './documents.js';
import type { Samples } from './samples.js';

const CONSOLE = join(import.meta.dirname, '../../src/console');

export interface Screen {
  name: string;
  requests: { root: string; document: string; variables: object }[];
}

function rootOf({ selectionSet }: OperationDefinitionNode): string {
  return selectionSet.selections.find((selection) => selection.kind === Kind.FIELD)?.name.value ?? '';
}

function variablesOf(operation: OperationDefinitionNode, file: string, samples: Samples): object {
  const kind = getNamedType(ROOT_FIELDS.query[rootOf(operation)]?.type)?.name ?? '';
  const isWritten = kind === 'Article' && /author|review/.test(file);
  const id = isWritten ? samples.ids.Written : (samples.ids[kind] ?? samples.ids.Written);
  const values: Record<string, unknown> = { ...samples.arguments, id };
  const required = (operation.variableDefinitions ?? []).filter(
    ({ type }) => type.kind === Kind.NON_NULL_TYPE,
  );
  return Object.fromEntries(
    required.map(({ variable: { name }, type }) => {
      const named = getNamedType(typeFromAST(schema, type));
      return [name.value, isEnumType(named) ? named.getValues()[0]?.name : values[name.value]];
    }),
  );
}

export function readScreens(samples: Samples): Screen[] {
  const files = readdirSync(CONSOLE, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.graphql'))
    .map((file) => ({ file, document: parse(readFileSync(join(CONSOLE, file), 'utf8')) }));
  const withFragments = separateOperations(concatAST(files.map(({ document }) => document)));
  return files.map(({ file, document }) => ({
    name: file.replace('.graphql', ''),
    requests: document.definitions
      .filter((definition) => definition.kind === Kind.OPERATION_DEFINITION)
      .filter(({ operation }) => operation === 'query')
      .map((operation) => ({
        root: rootOf(operation),
        document: print(withFragments[operation.name?.value ?? ''] ?? document),
        variables: variablesOf(operation, file, samples),
      })),
  }));
}
