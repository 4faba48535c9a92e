import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { UserEntity } from '../../src/accounts/index.js';
import { countDocuments, termVectorsOf } from '../../src/pipeline/index.js';
import { rankArticles } from '../../src/discovery/search/index.js';
import { createTopic, deleteTopic, judgeArticles, listMatches } from '../../src/discovery/topics/index.js';
import { startingWords } from '../../src/discovery/topics/learn-topic.js';
import type { Context } from '../../src/platform/index.js';
import { addMean, weigh, type Vector } from '../../src/text/clustering/vectors.js';
import { dot } from '../../src/text/math/weights.js';
import { conceptsOf } from '../../src/text/lattice/concepts.js';
import { learnModel } from '../../src/text/lattice/topic-model.js';
import { linesOf, withIndexed } from './search.js';

interface Need {
  query: string;
  /** External ids. */
  relevant: string[];
}

const JUDGMENTS = 20;
const DEPTH = 10;
/** With fewer, next to nothing is left to find after the judgments. */
const FEWEST_RELEVANT = 15;

export function evaluateLattice(dataDir: string): void {
  for (const line of ['contexts', 'mushroom'].flatMap((file) => readSet(dataDir, `fca/${file}.jsonl.gz`))) {
    const known = JSON.parse(line) as {
      externalId: string;
      attributes: string[];
      incidence: number[][];
      gold: number;
    };
    const concepts = conceptsOf({ attributeCount: known.attributes.length, objects: known.incidence });
    let count = 0;
    const time = cpuTime(() => {
      while (!concepts.next().done) count++;
    });
    console.log(`lattice/${known.externalId}: ${count} concepts, known ${known.gold}, ${time}`);
    if (count !== known.gold) process.exitCode = 1;
  }
}

export async function evaluateTopics(dataDir: string): Promise<void> {
  for (const set of ['bbc', 'agnews']) {
    const documents = readSet(dataDir, `categories/${set}.test.jsonl.gz`);
    const rows = documents.map((line) => JSON.parse(line) as { externalId: string; categories: string[] });
    const needs = [...new Set(rows.flatMap((row) => row.categories))].map((query) => ({
      query,
      relevant: rows.filter((row) => row.categories.includes(query)).map((row) => row.externalId),
    }));
    await withIndexed(documents, (ctx) => simulateReader(ctx, set, needs));
  }
  for (const set of ['med', 'cranfield']) {
    const needs = linesOf(readFileSync(join(dataDir, 'text', 'search', `${set}.queries.jsonl`)))
      .map((line) => JSON.parse(line) as Need)
      .filter((need) => need.relevant.length >= FEWEST_RELEVANT);
    await withIndexed(readSet(dataDir, `search/${set}.docs.jsonl.gz`), (ctx) =>
      simulateReader(ctx, set, needs),
    );
  }
}

/** The reader judges the starting query's first hits. Each method is scored on the other articles. */
async function simulateReader(system: Context, set: string, needs: Need[]): Promise<void> {
  const account = { name: 'Sample reader', email: 'reader@example.org', passwordHash: '', disabled: false };
  const user = await system.db.manager.save(UserEntity, {
    ...account,
    role: 'READER',
    createdAt: system.now(),
  });
  const ctx: Context = { ...system, actor: { role: 'READER', userId: user.id } };
  const articles = await ctx.db.query<{ id: string; key: string }>(
    'select id, external_id as key from articles order by id',
  );
  const terms = await termVectorsOf(
    ctx,
    articles.map(({ id }) => id),
  );
  const vectors = new Map([...terms.vectors].map(([id, counts]) => [id, weigh(counts, terms)]));
  const vectorsOf = (ids: string[]): Vector[] => ids.map((id) => vectors.get(id) as Vector);
  const found = { query: 0, Rocchio: 0, topic: 0 };

  for (const [index, { query, relevant }] of needs.entries()) {
    const wanted = new Set(articles.filter(({ key }) => relevant.includes(key)).map(({ id }) => id));
    const countWanted = (ids: string[]): number => ids.slice(0, DEPTH).filter((id) => wanted.has(id)).length;
    const hits = (await rankArticles(ctx, { query, limit: JUDGMENTS + DEPTH })).map(({ id }) => id);
    const judged = hits.slice(0, JUDGMENTS);
    const [liked, disliked] = [judged.filter((id) => wanted.has(id)), judged.filter((id) => !wanted.has(id))];
    found.query += countWanted(hits.slice(JUDGMENTS));

    // The textbook's weights, over the whole collection.
    const stems = [...startingWords(query).keys()];
    const start = weigh(new Map(stems.map((stem) => [stem, 1])), await countDocuments(ctx, stems));
    const profile = addMean(addMean(new Map(start), vectorsOf(liked), 0.75), vectorsOf(disliked), -0.15);
    const scored = [...vectors].map(([id, vector]) => ({ id, score: dot(profile, vector) }));
    found.Rocchio += countWanted(
      scored
        .sort((a, b) => b.score - a.score)
        .map(({ id }) => id)
        .filter((id) => !judged.includes(id)),
    );

    const { id: topicId } = await createTopic(ctx, { words: query });
    await judgeArticles(ctx, { topicId, articleIds: liked, relevant: true });
    const topic = await judgeArticles(ctx, { topicId, articleIds: disliked, relevant: false });
    found.topic += countWanted(
      (await listMatches(ctx, topic, { first: DEPTH }, [])).nodes.map(({ id }) => id),
    );
    await deleteTopic(ctx, topicId);

    if (index > 0) continue;
    const examples = [...vectors]
      .slice(0, 1000)
      .map(([id, vector]) => ({ vector, isRelevant: wanted.has(id) }));
    const lesson = { start, examples, words: terms.words, candidates: [...vectors.values()].slice(-500) };
    console.log(
      `topics/${set}: a model from ${examples.length} judgments, ${cpuTime(() => learnModel(lesson))}`,
    );
  }
  const figures = Object.entries(found).map(
    ([name, count]) => `${name} ${(count / DEPTH / needs.length).toFixed(3)}`,
  );
  console.log(`topics/${set}: ${needs.length} topics, precision at ${DEPTH}: ${figures.join(', ')}`);
}

function readSet(dataDir: string, path: string): string[] {
  return linesOf(gunzipSync(readFileSync(join(dataDir, 'text', path))));
}

function cpuTime(work: () => unknown): string {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return `${Math.round((user + system) / 1000)} ms of CPU`;
}
