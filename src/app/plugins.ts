import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire, register } from 'node:module';
import { join, resolve as resolvePath } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { resolve as resolvePackage } from 'import-meta-resolve';
import type { Context } from '../platform/index.js';
import { packagePath } from '../platform/package-path.js';
import { messageOf } from '../platform/refusal.js';
import { builtInAdapters } from '../sources/adapters/index.js';
import { findShapeFaults } from '../sources/conformance/adapter-shape.js';
import { withinTime } from '../sources/conformance/within-time.js';
import { asObject } from '../sources/formats/json.js';
import type { Adapter } from '../sources/index.js';

const LOADING_MS = 30_000;
let isHookRegistered = false;

function locateFolder(folder: string): string {
  const manifest = join(folder, 'package.json');
  const { name, exports } = asObject(existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')));
  // Only a package's own name reaches its `exports`.
  if (exports) return resolvePackage(String(name), pathToFileURL(manifest).href);
  return pathToFileURL(createRequire(manifest).resolve(folder)).href;
}

/** The address of a file, a package's folder, or a package that is installed in the working directory. */
function locate(entry: string): string {
  const path = entry.startsWith('file:') ? fileURLToPath(entry) : resolvePath(entry);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isFile()) return pathToFileURL(realpathSync(path)).href;
  try {
    return found && /^[./]|^file:/.test(entry)
      ? locateFolder(path)
      : resolvePackage(entry, pathToFileURL('./').href);
  } catch (cause) {
    if (found) return locateFolder(path);
    throw new Error(`there is no such file or installed package in ${process.cwd()}.`, { cause });
  }
}

function looksLikeAdapter(value: unknown): boolean {
  return ['configSchema', 'source', 'parser'].some((member) => member in asObject(value));
}

/** What a plug-in exports that is meant as an adapter, sound or not. */
export async function importPlugin(entry: string): Promise<unknown[]> {
  if (!isHookRegistered) register(pathToFileURL(packagePath('dist/src/app/plugin-hooks.js')));
  isHookRegistered = true;
  const exported = asObject(await withinTime(LOADING_MS, import(locate(entry))));
  // CommonJS has its named exports inside the default one.
  const inner = looksLikeAdapter(exported.default) ? [] : Object.values(asObject(exported.default));
  const adapters = [...new Set([...Object.values(exported), ...inner].flat())].filter(looksLikeAdapter);
  if (adapters.length === 0) throw new Error('it exports no adapter. Export what defineAdapter returns.');
  return adapters;
}

/** The built-in adapters and those of the plug-ins. */
export async function loadAdapters(plugins: string[]): Promise<Adapter[]> {
  const known = new Map(
    builtInAdapters.map((adapter) => [adapter.name, { adapter, owner: 'a built-in adapter' }]),
  );
  for (const entry of plugins) {
    try {
      for (const exported of await importPlugin(entry)) {
        const faults = findShapeFaults(exported);
        if (faults.length > 0) throw new Error(`its adapter is incomplete: ${faults.join(' ')}`);
        const adapter = exported as Adapter;
        const rival = known.get(adapter.name);
        if (rival && rival.adapter !== adapter) {
          throw new Error(`the name "${adapter.name}" is taken by ${rival.owner}.`);
        }
        known.set(adapter.name, { adapter, owner: entry });
      }
    } catch (cause) {
      throw new Error(`GLEANER_PLUGINS: cannot load ${entry}: ${messageOf(cause)}`, { cause });
    }
  }
  return [...known.values()].map(({ adapter }) => adapter);
}

/** Logs what a plug-in throws from a timer or a forgotten promise, which would end the process. Returns the undo. */
export function containStrayErrors(plugins: string[], log: Context['log']): () => void {
  const places = plugins
    .map(locate)
    // A package's other files are beside its entry.
    .map((file) => (file.includes('/node_modules/') ? new URL('.', file).href : file))
    .flatMap((place) => [place, fileURLToPath(place)]);
  function contain(err: unknown, origin: NodeJS.UncaughtExceptionOrigin): void {
    const stack = String(asObject(err).stack);
    // A request that a plug-in did not await fails with Gleaner's stack, so rejections cannot be told apart.
    if (origin !== 'unhandledRejection' && !places.some((place) => stack.includes(place))) {
      console.error(err);
      process.exit(1);
    }
    log.error({ stack }, 'An error was left unhandled, probably by a plug-in.');
  }
  if (plugins.length > 0) process.on('uncaughtException', contain);
  return () => void process.off('uncaughtException', contain);
}
