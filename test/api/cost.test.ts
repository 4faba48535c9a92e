import { expect, test } from 'vitest';
import { countStatements, startTestApp } from '../support/app.js';

const ARTICLE = `id externalId title url publishedAt byline language summary text html keywords { text }
  author { id name role rating } source { id name } categories { id name path parent { id name } }`;

function aliased(field: string, times: number) {
  return Array.from({ length: times }, (_, index) => `a${index}: ${field}`).join(' ');
}

test('full pages, nested digests and a deep category tree are within the cost limit', async () => {
  const app = await startTestApp();
  const moderator = await app.signInAs('MODERATOR');
  await moderator.ask(`{ articles(first: 500) { totalCount nodes { ${ARTICLE} } } }`);
  await moderator.ask(
    `{ assignments(first: 100) { nodes { digest { title entries { annotation article { ${ARTICLE} } } } } } }`,
  );
  await moderator.ask(`{ categories { ${'id name children { '.repeat(8)} id ${'}'.repeat(8)} } }`);
  await moderator.ask('{ categories { parent { children { id name } } } }');
});

test('short queries that multiply into huge answers are refused', async () => {
  const app = await startTestApp();
  for (const query of [
    `{ articles(first: 500) { nodes { ${aliased('html', 50)} } } }`,
    '{ categories { parent { children { parent { children { parent { children { id } } } } } } } }',
    `{ categories { parent { ...Down } } }
     fragment Down on Category { children { parent { ... { children { id name } } } } }`,
  ]) {
    expect((await app.visitor.refused(query)).message).toMatch(/cost/);
  }
});

test('a list is counted once, however often its total is selected', async () => {
  const app = await startTestApp();
  const statements = (times: number) =>
    countStatements(() => app.visitor.ask(`{ articles { ${aliased('totalCount', times)} } }`));
  expect(await statements(50)).toBe(await statements(1));
});
