// The bundler renames a function or class whose name another file has taken.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { migrations } from '../../migrations/index.js';
import { packagePath } from '../../src/platform/package-path.js';

const read = (name: string) => readFileSync(packagePath('dist/bundle', name), 'utf8');

test('the tasks of threads keep the names by which they are called', async () => {
  const tasks = Object.entries<{ name: string }>(await import(packagePath('dist/bundle/thread-entry.js')));
  expect(tasks.length).toBeGreaterThan(0);
  for (const [name, task] of tasks) expect(task.name).toBe(name);
});

test('migrations keep the names under which the database records them', () => {
  const code = readdirSync(packagePath('dist/bundle')).map(read).join('\n');
  for (const { name } of migrations) expect(code.includes(`var ${name} = class `), name).toBe(true);
});

test('the licences of the bundled packages come with them', () => {
  expect(read('LICENSES.txt')).toMatch(/^# typeorm \S+ \(MIT\)\n\n[^#]*Copyright/m);
});
