// The first step of the build. tsc leaves behind what it once made from a file that has since been moved or deleted.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** These are written whole by the other steps of the build. Names with a dot in front are notes on the last build. */
const NOT_COMPILED = /^(?:console|graphiql|\..*)$/;

function removeStale(folder) {
  for (const name of readdirSync(join('dist', folder))) {
    if (folder === '' && NOT_COMPILED.test(name)) continue;
    const path = join(folder, name);
    const source = path.replace(/\.(?:js|js\.map|d\.ts)$/, '.ts');
    if (!existsSync(source)) rmSync(join('dist', path), { recursive: true });
    else if (source === path) removeStale(path);
  }
}

mkdirSync('dist', { recursive: true });
// The tests build again only if a source is newer than this.
writeFileSync('dist/.build-started', '');
removeStale('');
