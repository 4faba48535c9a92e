// Only `articles/writer/` inserts, changes or deletes articles. The pipeline may set the derived columns.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DERIVED_FIELDS, FIELD_NAMES } from '../../src/articles/index.js';
import { snakeCase } from '../../src/platform/database/naming.js';

const OWN_COLUMNS = FIELD_NAMES.filter((name) => !(name in DERIVED_FIELDS)).map(snakeCase);
const TABLE = String.raw`(?:only\s+)?(?:"?public"?\.)?"?articles\b"?`;
const INSERT_OR_DELETE = new RegExp(
  String.raw`\b(?:(?:insert|merge)\s+into|delete\s+from|truncate(?:\s+table)?)\s+${TABLE}`,
  'gi',
);
const UPDATE = new RegExp(String.raw`\bupdate\s+${TABLE}(?:\s+as)?(?:\s+\w+)?\s+set\s`, 'gi');
const WRITING_METHODS =
  'save|insert|update|upsert|delete|remove|clear|increment|decrement|into|getRepository|createQueryBuilder';
const ENTITY_WRITE = new RegExp(
  String.raw`\.(?:${WRITING_METHODS})(?:<\w+>)?\(\s*(?:ArticleEntity|'Article'|'articles')`,
  'g',
);

/** The assignments after `set`, without what stands in brackets on their right. */
function assignmentsAt(sql: string): string[] {
  const assignments = [''];
  let depth = 0;
  for (const [token] of sql.matchAll(/\w+|[^]/g)) {
    if ('([{'.includes(token)) depth++;
    if (')]}'.includes(token)) depth--;
    if (depth < 0 || (depth === 0 && /^(?:from|where|returning|`|;)$/i.test(token))) break;
    if (depth === 0 && token === ',') assignments.push('');
    else assignments[assignments.length - 1] += token;
  }
  return assignments.map((assignment) => assignment.trim());
}

/** Columns that are put in by `${…}` cannot be checked, so only the one known fragment passes. */
function setsOwnColumn(assignment: string): boolean {
  if (assignment.startsWith('${setCategoriesSql(')) return false;
  const [target = ''] = assignment.split('=');
  return target.includes('${') || target.split(/\W+/).some((word) => OWN_COLUMNS.includes(word));
}

function faultsIn(path: string, source: string): string[] {
  if (path.startsWith('src/articles/writer/')) return [];
  const updates = [...source.matchAll(UPDATE)].flatMap((match) => {
    const assignments = assignmentsAt(source.slice(match.index + match[0].length));
    const forbidden = path.startsWith('src/pipeline/') ? assignments.filter(setsOwnColumn) : assignments;
    return forbidden.map((assignment) => `sets ${assignment}`);
  });
  const others = [...(source.match(INSERT_OR_DELETE) ?? []), ...(source.match(ENTITY_WRITE) ?? [])];
  return [...updates, ...others].map((fault) => `${path}: ${fault}`);
}

test('nothing but the writer writes articles', () => {
  const paths = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((path) => `src/${path.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.ts') && !path.startsWith('src/console/'));
  const faults = paths.flatMap((path) => faultsIn(path, readFileSync(path, 'utf8')));
  expect(faults, 'Call a function of src/articles/writer/ instead.').toEqual([]);
});

test.each([
  ['intake', 'insert into articles (title) values ($1)'],
  ['pipeline', 'DELETE FROM\n articles where id = $1'],
  ['newsroom', 'update articles set summary = $2 where id = $1'],
  ['pipeline', 'update articles a set summary = (select x from y), is_public = true where id = $1'],
  ['pipeline', 'update articles set (summary, title) = ($1, $2)'],
  ['pipeline', 'update articles as a set ${column} = $1'],
  ['pipeline', 'tx.manager.update(ArticleEntity, id, { summary })'],
  ['articles', 'tx.manager.getRepository(ArticleEntity)'],
])('it is a fault in %s/ to write: %s', (folder, source) => {
  expect(faultsIn(`src/${folder}/sample.ts`, source)).toHaveLength(1);
});

test('the pipeline may set derived columns, whatever it reads to do so', () => {
  const source =
    'update articles a set story_id = r.id, story_version = a.content_version from r where a.title = $1';
  expect(faultsIn('src/pipeline/sample.ts', source)).toEqual([]);
});
