import { expect, test } from 'vitest';
import { checkSameData } from '../../bench/reads/same-data.js';

const card = (id, title) => ({ id, title, publishedAt: '2026-01-01T00:00:00Z', categories: [] });
const SEARCH = { name: 'Search', gleaner: '', peer: '', variables: [{ word: 'tide' }] };

/** Both sides match articles 1 and 2, but Gleaner ranks the first on top and the peer the second. */
function check(gleanersTitle) {
  const gleaner = {
    ask: async () => ({ found: { nodes: [card('1', gleanersTitle)] }, search: { totalCount: 2 } }),
  };
  const peer = {
    ask: async (_query, { id = '2' }) => ({ found: card(id, `Title ${id}`) }),
    matchesOf: async () => ['1', '2'],
  };
  return checkSameData(gleaner as never, peer as never, SEARCH);
}

test("the benchmark compares a search result with the peer's article, even one that the peer ranks lower", async () => {
  await expect(check('Title 1')).resolves.toBeUndefined();
  await expect(check('Another title')).rejects.toThrow('Another title');
});
