// Usage: npm run eval -- [DATA_DIR [task | task/set]…]
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { evaluatePages, evaluateSnippets } from './pages.js';
import { evaluateFeeds, evaluateOpml } from './feeds.js';
import { evaluateQuestions } from './questions.js';
import { evaluateScholarly } from './scholarly.js';
import { evaluateSearch } from './search.js';
import { evaluateSimulation } from './simulation/index.js';
import { evaluateSpam } from './spam.js';
import { TEXT_SETS } from './text-sets.js';
import { evaluateTextSet } from './text.js';
import { evaluateLattice, evaluateTopics } from './topics.js';

const TASKS = new Map<string, (dataDir: string) => Promise<void> | void>([
  ['feeds', evaluateFeeds],
  ['pages', evaluatePages],
  ['snippets', evaluateSnippets],
  ['opml', evaluateOpml],
  ['questions', evaluateQuestions],
  ['scholarly', evaluateScholarly],
  ['search', evaluateSearch],
  ['lattice', evaluateLattice],
  ['topics', evaluateTopics],
  ['spam', evaluateSpam],
  ['simulation', evaluateSimulation],
]);
for (const [task, sets] of Object.entries(TEXT_SETS)) {
  for (const set of sets) TASKS.set(`${task}/${set.name}`, (dataDir) => evaluateTextSet(dataDir, task, set));
}

async function main([folder, ...names]: string[]): Promise<void> {
  const known = [...TASKS.keys()].join(', ');
  if (!folder || folder === 'simulation') {
    console.error(
      `Only the simulation needs no data. For the rest: npm run eval -- DATA_DIR [task…]\nTasks: ${known}`,
    );
    return evaluateSimulation();
  }
  // npm runs scripts in the project's root, wherever it was called.
  const dataDir = resolve(process.env.INIT_CWD ?? '.', folder);
  if (!existsSync(dataDir)) {
    throw new Error(
      `There is no folder ${dataDir}. The data sets are not part of the project; see docs/measurements.md.`,
    );
  }
  for (const name of names.length > 0 ? names : TASKS.keys()) {
    const chosen = [...TASKS].filter(([task]) => task === name || task.startsWith(`${name}/`));
    if (chosen.length === 0) throw new Error(`There is no task "${name}". Tasks: ${known}`);
    for (const [, evaluate] of chosen) await evaluate(dataDir);
  }
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
