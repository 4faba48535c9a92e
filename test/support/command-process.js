// Runs one `gleaner` command after another, each with its own arguments and environment. See cli.ts.
/* global process, URL */
const MAIN = new URL('../../dist/src/cli/main.js', import.meta.url);
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

process.on('message', async ({ args, environment, runId }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, environment);
  process.argv.splice(2, Infinity, ...args);

  // A new address evaluates main.js again, but none of the modules that it imports.
  await import(`${MAIN}?${runId}`);

  // The id tells the test where the command's output ends.
  process.stderr.write(runId);
  process.stdout.write(`${runId}${process.exitCode ?? 0}\n`);
  process.exitCode = undefined;
  for (const signal of SIGNALS) process.removeAllListeners(signal);
});

process.on('disconnect', () => process.exit());
