import process from 'node:process';

/** Lets the benchmark call these functions of a program that it started with `startProgram`. */
export function answerCalls(functions) {
  process.on('message', async ({ name, input }) => process.send({ output: await functions[name](input) }));
  process.on('disconnect', () => process.exit());
  process.send({});
}
