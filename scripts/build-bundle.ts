// Bundles what tsc has compiled into dist/bundle, which `gleaner` runs. Node takes a second to load the 1,500 files apart.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const OUTPUT = 'dist/bundle';

const { outputFiles, metafile } = await build({
  // One build for all, so that plug-ins, which import the package root, share the command's classes.
  entryPoints: {
    main: 'dist/src/cli/main.js',
    index: 'dist/src/index.js',
    'thread-entry': 'dist/src/app/thread-entry.js',
  },
  external: [
    // It starts its threads from a file of its own.
    'piscina',
    // It loads a native library.
    'sharp',
    // These are loaded only when they are used.
    'n3',
    'nodemailer',
    'rdfxml-streaming-parser',
    'stripe',
    // Graphile Worker would load it for a configuration file, and Gleaner gives it none.
    'typescript',
  ],
  outdir: OUTPUT,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // CommonJS packages reach Node's own modules through it.
  banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  metafile: true,
  write: false,
});

/** The licence of each package that has code in the bundle. */
function licences(): string {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    const texts = files.map((file) => readFileSync(join(folder, file), 'utf8'));
    return [`# ${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
  });
  return notices.join('\n\n');
}

const files = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
files.set('LICENSES.txt', licences());
mkdirSync(OUTPUT, { recursive: true });
for (const name of readdirSync(OUTPUT)) if (!files.has(name)) rmSync(join(OUTPUT, name));
// A running command may be reading a file, so one that has not changed is left alone.
for (const [name, text] of files) {
  const path = join(OUTPUT, name);
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}
