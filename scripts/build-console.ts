// Bundles src/console into dist/console: a page, and hashed files that are each also gzipped.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { generateOperations } from './generate-operations.js';

const OUTPUT = 'dist/console';

await generateOperations();
const { outputFiles } = await build({
  entryPoints: ['src/console/main.tsx', 'src/console/icon.svg'],
  outdir: OUTPUT,
  entryNames: '[name]-[hash]',
  loader: { '.svg': 'copy' },
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  target: ['chrome111', 'firefox115', 'safari16.4'],
  write: false,
});

rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(OUTPUT, { recursive: true });
let page = readFileSync('src/console/index.html', 'utf8');
for (const { path, contents } of outputFiles) {
  const name = basename(path);
  // The main style sheet already holds the styles of every screen.
  if (name.endsWith('.css') && !name.startsWith('main-')) continue;
  writeFileSync(path, contents);
  writeFileSync(`${path}.gz`, gzipSync(contents));
  page = page.replace(`/console/${name.replace(/-\w+\./, '.')}`, `/console/${name}`);
}
writeFileSync(`${OUTPUT}/index.html`, page);
