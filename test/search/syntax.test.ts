import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { SEARCH, searchPage, titlesFound } from './support.js';

test('plain words rank, and quotes, operators and prefixes restrict', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { title: 'One', text: 'Solar panels on the roof of the university.' },
    { title: 'Two', text: 'A panel discussed solar wind and COVID-19.' },
    { title: 'Three', text: 'Wind farms at sea, 19 of them.' },
    { title: 'Four solar', text: 'Panels were sold.' },
  ]);
  const expected = {
    'roof farms unicorn': ['One', 'Three'],
    'the roof': ['One'],
    'roof (or farms)': ['One', 'Three'],
    '"solar panel"': ['One'],
    '«solar panel» farms': ['One'],
    '"roof of the university"': ['One'],
    '"roof university"': [],
    'solar AND wind': ['Two'],
    'roof OR sea': ['One', 'Three'],
    'roof OR sea AND solar': ['One'],
    '(roof OR sea) AND wind': ['Three'],
    'wind NOT solar': ['Three'],
    'wind -solar': ['Three'],
    'wind - sea': ['Three', 'Two'],
    'wind -covid-19': ['Three'],
    'wind -(sea OR roof)': ['Two'],
    'solar -"solar panels"': ['Four solar', 'Two'],
    'NOT solar': ['Three'],
    'universi*': ['One'],
    'far* solar': ['Three'],
    '"solar pan*"': ['One'],
    'zzz*': [],
    'roof AND': ['One'],
    '(roof': ['One'],
    'roof) "sea': ['One', 'Three'],
    AND: ['Two'],
  };
  const found: Record<string, string[]> = {};
  for (const query of Object.keys(expected)) found[query] = (await titlesFound(app.visitor, query)).sort();
  expect(found).toEqual(expected);
});

test('any nesting of AND, OR and NOT finds and counts what logic says it should', async () => {
  const app = await startTestApp();
  const word = fc.constantFrom('red', 'reed', 'green', 'blue', 'the');
  const texts = fc.sample(fc.array(word, { maxLength: 5 }), { seed: 1, numRuns: 40 }).map((w) => w.join(' '));
  await givenArticles(
    app,
    texts.map((text, index) => ({ title: String(index), text })),
  );
  type Case = { query: string; holds: (text: string) => boolean };
  const has = (query: string, part: string): Case => ({ query, holds: (text) => ` ${text} `.includes(part) });
  const { tree } = fc.letrec<{ tree: Case }>((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      word.map((one) => has(one, ` ${one} `)),
      fc.constant(has('re*', ' re')),
      fc.tuple(word, word).map(([a, b]) => has(`"${a} ${b}"`, ` ${a} ${b} `)),
      tie('tree').map((a): Case => ({ query: `(NOT ${a.query})`, holds: (text) => !a.holds(text) })),
      fc.tuple(tie('tree'), fc.constantFrom('AND', 'OR'), tie('tree')).map(([a, operator, b]): Case => ({
        query: `(${a.query} ${operator} ${b.query})`,
        holds: (text) =>
          operator === 'AND' ? a.holds(text) && b.holds(text) : a.holds(text) || b.holds(text),
      })),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(tree, async ({ query, holds }) => {
      const expected = texts.flatMap((text, index) => (holds(text) ? [String(index)] : []));
      const { titles, totalCount } = await searchPage(app.visitor, query, { first: 50 });
      expect(titles.sort()).toEqual(expected.sort());
      expect(totalCount).toBe(expected.length);
    }),
    { seed: 2, numRuns: 120 },
  );
});

test('whatever is typed gives results or a message', async () => {
  const app = await startTestApp();
  await givenArticles(app, [{ text: 'a cat' }]);
  const pieces = [
    ...'"()-* \\%_\'{},:&|!a',
    'AND ',
    ' OR ',
    'NOT ',
    'cat',
    'NULL',
    'ї',
    'ि',
    '😀',
    '\n',
    'ﷺ',
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 14 }), async (typed) => {
      const { errors } = await app.visitor.send(SEARCH, { query: typed.join('') });
      if (errors) expect(errors[0].message).toMatch(/at least one word/);
    }),
    { seed: 3, numRuns: 150 },
  );
  for (const query of ['cat '.repeat(1000), `${'NOT '.repeat(998)}cat`, `${'cat AND '.repeat(499)}cat`]) {
    expect(await titlesFound(app.visitor, query)).toHaveLength(1);
  }
  for (const [variables, message] of [
    [{ query: ' ' }, /at least one word/],
    [{ query: 'a'.repeat(4001) }, /4000 characters/],
    [{ query: `${'('.repeat(3000)}cat` }, /nested/],
    [{ query: '"a b" '.repeat(101) }, /100 phrases/],
    [{ query: 'a* '.repeat(101) }, /end in \*/],
    [{ query: 'cat', after: 'nonsense' }, /endCursor/],
  ] as const) {
    expect(await app.visitor.refused(SEARCH, variables)).toEqual({
      code: 'BAD_USER_INPUT',
      message: expect.stringMatching(message),
    });
  }
});
