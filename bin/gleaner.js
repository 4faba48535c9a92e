#!/usr/bin/env node
/* global process, setTimeout */

// A reader such as `head` may close the pipe early; that is not a failure.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

await import('../dist/src/cli/main.js');

// A plug-in may have left a timer or socket open, which would keep a finished command from ending.
process.stdout.write('', () => setTimeout(() => process.exit(), 1000).unref());
