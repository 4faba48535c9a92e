// Fails if the schema would break a client of the committed baseline. With --update, it becomes the baseline.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import {
  buildSchema,
  findBreakingChanges,
  lexicographicSortSchema,
  parse,
  print,
  printSchema,
  visit,
} from 'graphql';
import { readSdl } from '../src/api/graphql/sdl.js';

const { values } = parseArgs({
  options: {
    update: { type: 'boolean' },
    baseline: { type: 'string', default: '.ci/schema-baseline.graphql' },
  },
});
const schema = buildSchema(readSdl());

if (values.update) {
  // Descriptions break nothing, and would bury the changes that matter in a diff.
  const bare = visit(parse(printSchema(lexicographicSortSchema(schema))), {
    StringValue: (_node, key) => (key === 'description' ? null : undefined),
  });
  writeFileSync(values.baseline, `${print(bare)}\n`);
} else {
  const changes = findBreakingChanges(buildSchema(readFileSync(values.baseline, 'utf8')), schema);
  for (const { description } of changes) console.error(`Breaking: ${description}`);
  if (changes.length > 0) {
    console.error('If that is meant, run "npm run schema:update" and commit the baseline.');
    process.exitCode = 1;
  }
}
