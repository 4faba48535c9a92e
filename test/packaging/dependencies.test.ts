import { execFile } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/package-path.js';
import { emptyDatabase, scratchFolder } from '../support/database.js';

const node = (args: string[], env = {}) =>
  promisify(execFile)(process.execPath, args, { env, cwd: packagePath() });

/** A copy of the built Gleaner, in which the `updated` packages announce themselves as they load. */
function installWithUpdates(updated: string[]) {
  const root = scratchFolder();
  const filter = (path: string) => !/\.(map|d\.ts)$/.test(path);
  const copy = (path: string) => cpSync(packagePath(path), join(root, path), { recursive: true, filter });
  ['package.json', 'bin', 'dist/src', 'dist/migrations'].forEach(copy);
  mkdirSync(join(root, 'node_modules'));
  for (const name of readdirSync(packagePath('node_modules'))) {
    const path = join('node_modules', name);
    if (updated.includes(name)) copy(path);
    else symlinkSync(packagePath(path), join(root, path));
  }
  for (const name of updated) {
    const entry = relative(packagePath(), createRequire(import.meta.url).resolve(name));
    appendFileSync(join(root, entry), `\nconsole.error('The updated ${name} runs.');`);
  }
  return root;
}

test('an update of a dependency takes effect without a new build', async () => {
  const root = installWithUpdates(['pg', 'pino']);
  const { stdout, stderr } = await node(
    [join(root, 'bin/gleaner.js'), 'search', 'ferry'],
    await emptyDatabase(),
  );
  expect(stderr.trim().split('\n').sort()).toEqual(['The updated pg runs.', 'The updated pino runs.']);
  expect(stdout).toBe('No article matches.\n');
});

test.for([
  ['the compiled file', [], /^dist\/src\/sources\/.*\.js$/],
  ['the TypeScript source, if Node is asked to', ['--enable-source-maps'], /^src\/sources\/.*\.ts$/],
] as const)('a stack trace names the line that threw in %s', async ([, flags, place]) => {
  const script = `
    import { readDocument } from 'gleaner-cms';
    await readDocument(new Uint8Array(1), { url: 'https://example.org', adapter: 'telex' })
      .catch((error) => console.log(error.stack));`;
  const { stdout } = await node([...flags, '--input-type=module', '--eval', script]);
  const [, file, line, column] = /^ +at .*?(?:file:\/\/)?(\/[^:]+):(\d+):(\d+)/m.exec(stdout)!;
  expect(relative(packagePath(), decodeURI(file))).toMatch(place);
  const code = readFileSync(decodeURI(file), 'utf8').split('\n')[Number(line) - 1];
  expect(code.slice(Number(column) - 1)).toMatch(/^new \w*(Error|Refusal)\(/);
});
