import { expect, it } from 'vitest';
import { VISITOR } from '../../src/accounts/index.js';
import { rankArticles } from '../../src/discovery/search/index.js';
import { termVectorsOf } from '../../src/pipeline/index.js';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

it('gives other stages the ranks and stems of only what the caller may read', async () => {
  const app = await startTestApp();
  const ids = await givenArticles(app, [
    { title: 'Otters', text: 'The otter swims in rivers.' },
    { title: 'Rivers', text: 'One otter was seen.' },
    { title: 'Otter secrets', isPublic: false },
  ]);
  const ctx = { ...app.ctx, actor: VISITOR };
  expect((await rankArticles(ctx, { query: 'otter', limit: 1000 })).map(({ id }) => id)).toEqual(
    ids.slice(0, 2),
  );
  const { vectors, words, documentFrequencies } = await termVectorsOf(ctx, ids);
  expect([...vectors.keys()].sort()).toEqual(ids.slice(0, 2));
  expect(vectors.get(ids[0]!)?.get('otter')).toBe(2);
  expect(words.get('river')).toBe('rivers');
  expect(documentFrequencies.get('river')).toBe(2);
});
