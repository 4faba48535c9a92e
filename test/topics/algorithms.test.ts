import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agglomerate } from '../../src/text/clustering/agglomerate.js';
import { conceptsOf } from '../../src/text/lattice/concepts.js';
import { learnModel } from '../../src/text/lattice/topic-model.js';
import { membersOf } from '../../src/text/math/bit-set.js';

const upTo = (length: number) => Array.from({ length }, (_, index) => index);

test('the lattice has exactly the concepts that closing every set of objects gives', () => {
  const attributes = upTo(40);
  const contexts = fc.array(fc.subarray(attributes), { maxLength: 7 });
  // Each object stands six times, so that extents cross a word's boundary too.
  const property = fc.property(contexts, fc.nat(20), (distinct, minSupport) => {
    const objects = upTo(6).flatMap(() => distinct);
    const expected = new Set<string>();
    for (const mask of upTo(2 ** distinct.length)) {
      const chosen = distinct.filter((_, object) => mask & (1 << object));
      const intent = attributes.filter((attribute) => chosen.every((row) => row.includes(attribute)));
      const extent = upTo(objects.length).filter((object) =>
        intent.every((a) => objects[object].includes(a)),
      );
      if (extent.length >= minSupport) expected.add(`${extent}/${intent}/${extent.length}`);
    }
    const found = [...conceptsOf({ attributeCount: 40, objects }, minSupport)].map(
      ({ extent, intent, support }) => `${membersOf(extent)}/${membersOf(intent)}/${support}`,
    );
    expect(found.sort()).toEqual([...expected].sort());
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('each merge records the mean similarity of its parts, and none is tighter than a merge below it', () => {
  const property = fc.property(fc.array(fc.nat(12), { minLength: 1, maxLength: 14 }), (points) => {
    const similarity = (a: number, b: number) => 1 / (1 + Math.abs(points[a] - points[b]));
    const merges = [agglomerate(points.length, similarity)!];
    expect(merges[0].members).toEqual(upTo(points.length));
    for (const merge of merges) {
      if (merge.parts.length === 0) continue;
      const [left, right] = merge.parts;
      const pairs = left.members.flatMap((a) => right.members.map((b) => similarity(a, b)));
      expect(merge.similarity).toBeCloseTo(pairs.reduce((a, b) => a + b) / pairs.length);
      expect(merge.similarity).toBeLessThanOrEqual(Math.min(left.similarity, right.similarity) + 1e-9);
      merges.push(left, right);
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a topic narrows when too much matches and widens when too little does', () => {
  const vectorOf = (text: string) => new Map(text.split(' ').map((stem) => [stem, 0.5]));
  const times = (count: number, text: string) => upTo(count).map(() => vectorOf(text));
  const examples = [
    ...times(8, 'court dunk').map((vector) => ({ vector, isRelevant: true })),
    ...times(4, 'coach').map((vector) => ({ vector, isRelevant: true })),
    ...[...times(2, 'court'), ...times(2, 'coach')].map((vector) => ({ vector, isRelevant: false })),
  ];
  const words = new Map(['court', 'dunk', 'coach'].map((word) => [word, word]));
  const chosen = (...candidates: Map<string, number>[][]) =>
    learnModel({ start: vectorOf('court'), examples, words, candidates: candidates.flat() }).keywordSets.map(
      (set) => set.words.join(' '),
    );
  expect(chosen(times(50, 'court'), times(30, 'court dunk'))).toEqual(['court']);
  expect(chosen(times(250, 'court'), times(30, 'court dunk'))).toEqual(['dunk']);
  expect(chosen(times(2, 'court'), times(30, 'coach'))).toEqual(['court', 'coach']);
});
