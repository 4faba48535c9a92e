// Beside each NAME.graphql of the console, writes NAME.generated.ts: its operations, typed and ready to send.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { plugin as writeTypes } from '@graphql-codegen/typescript-operations';
import {
  buildSchema,
  Kind,
  NoUnusedFragmentsRule,
  parse,
  print,
  Source,
  specifiedRules,
  stripIgnoredCharacters,
  validate,
  visit,
  type DefinitionNode,
  type DocumentNode,
  type FragmentDefinitionNode,
  type OperationDefinitionNode,
} from 'graphql';
import { readSdl } from '../src/api/graphql/sdl.js';

const FOLDER = 'src/console';
const RULES = specifiedRules.filter((rule) => rule !== NoUnusedFragmentsRule);
const CONFIG = {
  scalars: { ID: 'string', DateTime: 'string', JSON: 'unknown' },
  omitOperationSuffix: true,
  namingConvention: 'keep',
};

type Fragments = Map<string, FragmentDefinitionNode>;

export async function generateOperations(): Promise<void> {
  const schema = buildSchema(readSdl());
  const files = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.graphql'))
    .map((name) => join(FOLDER, name))
    .map((path) => ({ path, definitions: parse(new Source(readFileSync(path, 'utf8'), path)).definitions }));
  const fragments = fragmentsByName(files.flatMap((file) => file.definitions));

  for (const { path, definitions } of files) {
    const document = withFragments(definitions, fragments);
    const faults = validate(schema, document, RULES);
    if (faults.length > 0) throw new Error(faults.map(String).join('\n\n'));
    const types = await writeTypes(schema, [{ document }], CONFIG, { outputFile: path });
    const operations = definitions
      .filter((definition) => definition.kind === Kind.OPERATION_DEFINITION)
      .map((operation) => declare(operation, fragments, path));
    const lines = [...(types.prepend ?? []), types.content, ...operations];
    writeFileSync(path.replace(/\.graphql$/, '.generated.ts'), lines.join('\n'));
  }
}

function fragmentsByName(definitions: DefinitionNode[]): Fragments {
  const fragments: Fragments = new Map();
  for (const definition of definitions) {
    if (definition.kind !== Kind.FRAGMENT_DEFINITION) continue;
    const name = definition.name.value;
    if (fragments.has(name)) throw new Error(`The console has two fragments named ${name}.`);
    fragments.set(name, definition);
  }
  return fragments;
}

/** The definitions, and the fragments that they spread from any file. */
function withFragments(definitions: readonly DefinitionNode[], fragments: Fragments): DocumentNode {
  const needed = new Set(definitions);
  for (const definition of needed) {
    visit(definition, {
      FragmentSpread({ name }) {
        const fragment = fragments.get(name.value);
        if (fragment) needed.add(fragment);
      },
    });
  }
  return { kind: Kind.DOCUMENT, definitions: [...needed] };
}

/** A constant in the shape of `Operation`, in src/console/api/client.ts. */
function declare(operation: OperationDefinitionNode, fragments: Fragments, path: string): string {
  const name = operation.name?.value;
  if (!name) throw new Error(`An operation in ${path} has no name.`);
  const text = stripIgnoredCharacters(print(withFragments([operation], fragments)));
  const type = `{ text: string; types?: (variables: ${name}Variables) => ${name} }`;
  return `export const ${name}: ${type} = ${JSON.stringify({ text })};`;
}
