import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Installs the package in `bench/peers/NAME` from its lock file, unless that is done, and returns its folder. */
export function installPeer(name: string): string {
  const cwd = join(import.meta.dirname, '../peers', name);
  if (changedAt(join(cwd, 'node_modules/.package-lock.json')) < changedAt(join(cwd, 'package-lock.json'))) {
    console.error(`Installing ${name}…`);
    execFileSync('npm', ['ci', '--no-audit', '--no-fund'], { cwd, stdio: ['ignore', 2, 2] });
  }
  return cwd;
}
