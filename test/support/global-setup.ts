import { execSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    scratchDir: string;
  }
}

const BUILT_FROM = ['src', 'migrations', 'schema', 'scripts'];
const BUILD_SETTINGS = ['package.json', 'package-lock.json', 'tsconfig.json', 'tsconfig.build.json'];

const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Whether the last build came to its end, and nothing that it reads has changed since it started. */
function isBuilt() {
  const startedAt = changedAt('dist/.build-started');
  const inputs = BUILT_FROM.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.generated.ts'))
    .map((entry) => join(entry.parentPath, entry.name));
  const isOlder = (path: string) => changedAt(path) < startedAt;
  return !isOlder('dist/console/index.html') && [...inputs, ...BUILD_SETTINGS].every(isOlder);
}

/** A worker's embedded database closes after the worker has ended, and writes files until then. */
async function waitForDatabases(scratchDir: string) {
  const folders = readdirSync(scratchDir).map((name) => join(scratchDir, name, 'database'));
  const isOpen = (folder: string) =>
    existsSync(folder) && readdirSync(folder).some((name) => name.endsWith('.claim'));
  for (let tries = 0; tries < 100 && folders.some(isOpen); tries++) await sleep(50);
}

export default function setup(project: TestProject) {
  // The CLI, the embedded database's host and worker threads run from dist/.
  if (!isBuilt()) execSync('npm run --silent build', { stdio: 'inherit' });
  const scratchDir = mkdtempSync(join(tmpdir(), 'gleaner-test-'));
  project.provide('scratchDir', scratchDir);
  return async () => {
    await waitForDatabases(scratchDir);
    rmSync(scratchDir, { recursive: true, force: true, maxRetries: 5 });
  };
}
