import { execSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    scratchDir: string;
  }
}

export default function setup(project: TestProject) {
  // The CLI, the embedded database's host and worker threads run from dist/.
  execSync('npm run --silent build', { stdio: 'inherit' });
  const scratchDir = mkdtempSync(join(tmpdir(), 'gleaner-test-'));
  project.provide('scratchDir', scratchDir);
  return () => rmSync(scratchDir, { recursive: true, force: true, maxRetries: 5 });
}
