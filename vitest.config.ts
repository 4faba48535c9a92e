import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Without the alias, graphql loads once as ESM and once as CommonJS, and the two reject each other's types.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: [
      // These need programs beside Node; `npm run test:system` runs them.
      ...(process.env.SYSTEM_TESTS ? [] : ['test/**/*.system.test.ts']),
      // These need the npm registry; `npm run test:package` runs them.
      ...(process.env.PACKAGE_TESTS ? [] : ['test/**/*.package.test.ts']),
    ],
    globalSetup: 'test/support/global-setup.ts',
    maxWorkers: 2,
    // A worker loads the server once, and keeps its database and threads from file to file.
    isolate: false,
    restoreMocks: true,
    // Fewer and cheaper collections of garbage.
    execArgv: ['--min-semi-space-size=64', '--max-semi-space-size=64', '--single-threaded-gc'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
