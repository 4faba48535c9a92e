import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shareOut, type Candidate, type WaitingDigest } from '../../src/newsroom/assignments/share-out.js';

const options = { seed: 7, numRuns: 500 };

function author(id: string, fields: Partial<Candidate> = {}): Candidate {
  return {
    id,
    rating: 50,
    capacity: 3,
    categoryIds: [],
    openAssignments: 0,
    assignmentsEver: 0,
    timesPassedOver: 0,
    ...fields,
  };
}
function digest(id: number, fields: Partial<WaitingDigest> = {}): WaitingDigest {
  return { id: String(id), subjectLineageIds: [], formerAuthorIds: [], ...fields };
}
function suits({ id, categoryIds }: Candidate, { formerAuthorIds, subjectLineageIds }: WaitingDigest) {
  return (
    !formerAuthorIds.includes(id) &&
    (!categoryIds.length || categoryIds.some((c) => subjectLineageIds.includes(c)))
  );
}

const subjects = fc.subarray(['a', 'b', 'c']);
const anyAuthors = fc
  .array(
    fc.record({
      rating: fc.nat(100),
      capacity: fc.nat(3),
      categoryIds: subjects,
      openAssignments: fc.nat(2),
      assignmentsEver: fc.nat(5),
      timesPassedOver: fc.nat(4),
    }),
    { maxLength: 4 },
  )
  .map((all) => all.map((fields, position) => author(String(position), fields)));
const anyDigests = fc
  .array(fc.record({ subjectLineageIds: subjects, formerAuthorIds: fc.subarray(['0', '1']) }), {
    maxLength: 6,
  })
  .map((all) => all.map((fields, position) => digest(position, fields)));

function mostPossible([first, ...rest]: WaitingDigest[], authors: Candidate[]): number {
  if (!first) return 0;
  const withFirst = authors
    .filter((one) => one.openAssignments < one.capacity && suits(one, first))
    .map((one) =>
      authors.map((other) => (other === one ? { ...one, openAssignments: one.openAssignments + 1 } : other)),
    )
    .map((busier) => 1 + mostPossible(rest, busier));
  return Math.max(mostPossible(rest, authors), ...withFirst);
}

test('as many digests as can be are handed out, within capacities and categories, none to a former author', () => {
  fc.assert(
    fc.property(anyDigests, anyAuthors, (digests, authors) => {
      const { shares } = shareOut(digests, authors);
      expect(shares).toHaveLength(mostPossible(digests, authors));
      expect(shares.every((share) => suits(share.author, share.digest))).toBe(true);
      const given = (one: Candidate) => shares.filter((share) => share.author === one).length;
      const load = (one: Candidate) => one.openAssignments + given(one);
      for (const one of authors) {
        expect(given(one)).toBeLessThanOrEqual(Math.max(one.capacity - one.openAssignments, 0));
      }
      // Nobody holds a digest that a clearly less busy colleague could have had.
      for (const share of shares) {
        const able = authors.filter((other) => load(other) < other.capacity && suits(other, share.digest));
        for (const other of able) expect(load(other)).toBeGreaterThanOrEqual(load(share.author) - 1);
      }
    }),
    options,
  );
});

test('idle authors get one digest each, from the best rating down', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(100), { minLength: 1 }), fc.nat(), (ratings, pick) => {
      const count = 1 + (pick % ratings.length);
      const { shares } = shareOut(
        Array.from({ length: count }, (_, id) => digest(id)),
        ratings.map((rating) => author(`r${rating}`, { rating })),
      );
      expect(shares.map((share) => share.author.rating)).toEqual(
        ratings.toSorted((a, b) => b - a).slice(0, count),
      );
    }),
    options,
  );
});

test('when digests come one at a time, every newcomer gets work and the best author keeps three in four', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 12 }), (newcomers) => {
      const best = author('best', { rating: 90, assignmentsEver: 10 });
      const authors = [best, ...Array.from({ length: newcomers }, (_, id) => author(String(id)))];
      for (let id = 0; id < 4 * newcomers; id++) {
        const { shares, timesPassedOver } = shareOut([digest(id)], authors);
        shares[0].author.assignmentsEver++;
        for (const one of authors) one.timesPassedOver = timesPassedOver.get(one.id)!;
      }
      expect(authors.map((one) => one.assignmentsEver)).toEqual([
        10 + 3 * newcomers,
        ...Array(newcomers).fill(1),
      ]);
    }),
    { ...options, numRuns: 20 },
  );
});
