import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../platform/package-path.js';

/** The text of every file in `schema/`. */
export function readSdl(): string {
  return readdirSync(packagePath('schema'))
    .filter((name) => name.endsWith('.graphql'))
    .sort()
    .map((name) => readFileSync(packagePath('schema', name), 'utf8'))
    .join('\n');
}
