import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** Puts off loading a large package until synchronous code first asks for it, so that commands start sooner. */
export function loadLater<Exports>(name: string): () => Exports {
  let loaded: Exports | undefined;
  return () => (loaded ??= require(name) as Exports);
}
