import { compare, geometricMeanRatio, perCpuSecond, printComparisons } from '../harness/compare.js';
import type { Comparison, Options } from '../harness/compare.js';
import { seededRandom } from '../harness/corpus.js';
import { startGleaner } from '../harness/gleaner.js';
import { createDatabase, runSql } from '../harness/postgres.js';
import type { GraphqlServer } from '../harness/server.js';
import { startPostgraphile } from './postgraphile.js';
import { listReads, sampleOf, type Read } from './queries.js';
import { checkSameData } from './same-data.js';
import { seedArticles } from '../store/gather.js';

const ARTICLES = 20_000;
const REPEATED_REQUESTS = 50;

const SET_UPS = [
  {
    title: 'Reads with varying variables, cache off',
    settings: { GLEANER_CACHE_MB: '0' },
    distinct: Infinity,
  },
  { title: 'Repeated reads, default settings', settings: {}, distinct: REPEATED_REQUESTS },
];

export async function compareReads(options: Options): Promise<void> {
  const template = await seedArticles(Math.round(ARTICLES * options.scale));
  const url = await createDatabase('reads_gleaner', template);
  const idsOf = async (sql: string): Promise<string[]> =>
    (await runSql<{ id: string }>(url, sql)).map(({ id }) => id);
  const reads = listReads(
    await idsOf('select id from articles where not repeats_public order by id'),
    await idsOf('select id from categories order by id'),
  );

  const peer = await startPostgraphile(template);
  for (const { title, settings, distinct } of SET_UPS) {
    const gleaner = await startGleaner(url, settings);
    const comparisons: Comparison[] = [];
    for (const read of reads) {
      await checkSameData(gleaner, peer, read);
      const variables = sampleOf(read, Math.min(distinct, read.variables.length));
      comparisons.push(await compareRead(gleaner, peer, { ...read, variables }, options));
      // By now the query is compiled and its answers may be kept, which is what was timed.
      await checkSameData(gleaner, peer, { ...read, variables });
    }
    await gleaner.stop();
    printComparisons(title, 'PostGraphile', comparisons);
    console.log(`Geometric mean: ${geometricMeanRatio(comparisons).toFixed(2)}`);
  }
  await peer.stop();
}

async function compareRead(
  gleaner: GraphqlServer,
  peer: GraphqlServer,
  read: Read,
  options: Options,
): Promise<Comparison> {
  const turns = {
    gleaner: () => takeTurn(gleaner, read.gleaner, read.variables, options),
    peer: () => takeTurn(peer, read.peer, read.variables, options),
  };
  await compare(`${read.name}, warming up`, options.rounds, turns);
  return compare(read.name, options.rounds, turns);
}

const random = seededRandom(1);

function takeTurn(
  server: GraphqlServer,
  query: string,
  variables: object[],
  { seconds, clients }: Options,
): Promise<number> {
  return perCpuSecond(server.cpuSeconds, async () => {
    const end = performance.now() + seconds * 1000;
    let count = 0;
    async function client(): Promise<void> {
      for (; performance.now() < end; count++) {
        await server.ask(query, variables[Math.floor(random() * variables.length)]);
      }
    }
    await Promise.all(Array.from({ length: clients }, client));
    return count;
  });
}
