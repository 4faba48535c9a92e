import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/package-path.js';
import { scratchFolder } from '../support/database.js';

test('the build removes what was compiled from a file or folder that has gone', () => {
  const root = scratchFolder();
  const compiled = (name: string) => ['js', 'js.map', 'd.ts'].map((ending) => `dist/${name}.${ending}`);
  const current = ['src/kept.ts', ...compiled('src/kept'), 'dist/console/index.html', 'dist/.tsbuildinfo'];
  const stale = [...compiled('src/deleted'), ...compiled('src/moved/index'), 'dist/other/main.js'];
  for (const path of [...current, ...stale]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), '');
  }
  execFileSync(process.execPath, [packagePath('scripts/prepare-dist.js')], { cwd: root });
  const folders = ['src', 'dist', 'dist/src', 'dist/console'];
  expect(readdirSync(root, { recursive: true }).sort()).toEqual(
    [...current, ...folders, 'dist/.build-started'].sort(),
  );
});
