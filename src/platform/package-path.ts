import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = dirname(createRequire(import.meta.url).resolve('gleaner-cms/package.json'));

/** A file that ships with Gleaner, whether this code runs from `src` or from `dist`. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}
