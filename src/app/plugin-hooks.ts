// Node's module hook for plug-ins. With it a plug-in needs no copy of Gleaner, and shares this one's classes.
import type { ResolveHook } from 'node:module';

const PACKAGE_ROOT = new URL('../index.js', import.meta.url).href;

export const resolve: ResolveHook = (specifier, context, nextResolve) =>
  nextResolve(specifier === 'gleaner-cms' ? PACKAGE_ROOT : specifier, context);
