import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maintainLatentSpace } from '../../src/discovery/search/index.js';
import { escapeHtml } from '../../src/text/html/escape.js';
import { snippetOf } from '../../src/text/search/snippet.js';
import { startTestApp, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { gleaner } from '../support/cli.js';
import { titlesFound } from './support.js';

const search = async (client: Client, query: string, fields: string, more = '') =>
  (await client.ask(`query ($query: String!) { search(query: $query ${more}) { ${fields} } }`, { query }))
    .search;
const complete = async (client: Client, text: string) =>
  (await client.ask('query ($text: String!) { searchCompletions(text: $text) }', { text })).searchCompletions;
const titles = (articles: { title: string }[]) => articles.map(({ title }) => title);
const paid = {
  price: { amount: 100, currency: 'EUR' },
  paywallTeaser: { text: 'A teaser.', html: '<p>A teaser.</p>' },
};

test('snippets mark inflected words in three languages, escape markup and keep to the teaser', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { title: 'Otter', text: `${'filler '.repeat(80)}Two <b>otters</b> swam.` },
    { text: 'Нові школи відкрито.' },
    { text: 'नई कंपनियों की सूची।' },
    { text: 'The hidden walrus.', ...paid },
  ]);
  const html = async (query: string, of = 'TEXT') =>
    (await search(app.visitor, query, `nodes { snippet(of: ${of}) { html } }`)).nodes[0].snippet.html;
  expect(await html('otter')).toMatch(/^… filler.* Two &lt;b&gt;<mark>otters<\/mark>&lt;\/b&gt; swam\.$/);
  expect(await html('ott*', 'TITLE')).toBe('<mark>Otter</mark>');
  expect(await html('школа')).toBe('Нові <mark>школи</mark> відкрито.');
  expect(await html('कंपनी')).toBe('नई <mark>कंपनियों</mark> की सूची।');
  expect(await html('teaser')).toBe('A <mark>teaser</mark>.');
});

test("a snippet's HTML is its text, escaped, and its offsets point at the matches", () => {
  const piece = fc.oneof(fc.constantFrom(' otter ', '<', '&', '"', '😀', '\n'), fc.string());
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 80 }), (pieces) => {
      const { text, html, highlights } = snippetOf(pieces.join(''), new Set(['otter']));
      expect(html.replace(/<\/?mark>/g, '')).toBe(escapeHtml(text));
      expect(highlights.length > 0).toBe(pieces.includes(' otter '));
      for (const { start, end } of highlights) expect(text.slice(start, end)).toBe('otter');
    }),
    { seed: 1 },
  );
});

test('corrections, completions and facets come only from what the caller may read', async () => {
  const app = await startTestApp();
  const editor = await app.signInAs('MODERATOR');
  await givenArticles(app, [
    {
      text: 'The harbour in London is busy on Monday. Університет.',
      language: 'en',
      publishedAt: new Date('2026-03-04'),
    },
    { text: 'Harbours and a harpsichord in Paris.', isPublic: false, publishedAt: new Date('2025-01-01') },
    { text: 'A harbour harlequin was seen in Berlin.', ...paid, publishedAt: new Date('2026-03-09') },
  ]);
  const meant = async (client: Client, query: string) =>
    (await search(client, query, 'didYouMean')).didYouMean;
  expect(await meant(app.visitor, '"bsuy" AND jarbour')).toBe('"busy" AND harbour');
  expect(await meant(app.visitor, 'унівирситет')).toBe('університет');
  for (const query of ['harbour', 'harpsicord', 'harlequim']) {
    expect(await meant(app.visitor, query)).toBeNull();
  }
  expect(await meant(editor, 'harpsicord')).toBe('harpsichord');
  expect(await complete(app.visitor, 'busy Har')).toEqual(['busy harbour']);
  expect(await complete(app.visitor, 'harbours')).toEqual([]);
  expect(await complete(editor, 'har')).toHaveLength(3);

  const facet = async (client: Client, by: string) =>
    (await search(client, 'harbour', `facet(by: ${by}) { label count }`)).facet;
  expect(await facet(app.visitor, 'MONTH')).toEqual([{ label: '2026-03', count: 1 }]);
  expect(await facet(editor, 'YEAR')).toHaveLength(2);
  expect(await facet(app.visitor, 'ENTITY')).toEqual([{ label: 'London', count: 1 }]);
  for (const by of ['SOURCE', 'CATEGORY']) expect(await facet(app.visitor, by)).toEqual([]);
  expect(await facet(app.visitor, 'TONALITY')).not.toEqual([]);

  const kinds = ['SOURCE', 'CATEGORY', 'ENTITY', 'LANGUAGE', 'TONALITY', 'YEAR', 'MONTH', 'DAY'];
  const fields = kinds.map((by) => `${by}: facet(by: ${by}) { label count }`);
  const together = await search(editor, 'harbour', `${fields} one: facet(by: DAY, limit: 1) { label }`);
  for (const by of kinds) expect(together[by], by).toEqual(await facet(editor, by));
  expect(together.one).toEqual([{ label: '2026-03-09' }]);
  expect(
    await editor.ask(`{
      all: articleFacet(by: YEAR) { count }
      old: articleFacet(by: YEAR, filter: { to: "2025-12-31T00:00:00Z" }) { count }
    }`),
  ).toEqual({ all: [{ count: 2 }, { count: 1 }], old: [{ count: 1 }] });
});

test('every order pages through each match once, and the very sentence comes first', async () => {
  const app = await startTestApp();
  const day = (ago: number) => new Date(Date.now() - ago * 86_400_000);
  await givenArticles(app, [
    { title: 'exact', text: 'Ferries cross the northern strait.', publishedAt: day(900) },
    ...Array.from({ length: 180 }, (_, i) => ({
      title: `n${i}`,
      text: `Ferries a${i} b${i % 7} strait c${i % 3} ${i % 2 ? 'northern' : ''}`,
      publishedAt: day(i),
    })),
  ]);
  const sentence = 'ferries cross the northern strait';
  for (const [query, order, best] of [
    [sentence, 'RELEVANCE', 'exact'],
    [sentence, 'DATE', 'n0'],
    ['ferries', 'BLEND', 'n0'],
  ]) {
    const seen: string[] = [];
    for (let after = ''; ;) {
      const more = `first: 30, order: ${order}, after: "${after}", filter: { includeDuplicates: true }`;
      const { nodes, pageInfo } = await search(
        app.visitor,
        query!,
        'nodes { title } pageInfo { hasNextPage endCursor }',
        more,
      );
      seen.push(...titles(nodes));
      if (!pageInfo.hasNextPage) break;
      after = pageInfo.endCursor;
    }
    expect([seen[0], seen.length, new Set(seen).size]).toEqual([best, 181, 181]);
  }
});

test('a new synonym widens searches at once, below what was typed and not inside quotes', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { title: 'typed', text: 'A heart attack.' },
    { title: 'synonym', text: 'An infarction.' },
    { title: 'apart', text: 'An attack on the heart of town.' },
  ]);
  expect(await titlesFound(app.visitor, 'infarction')).toEqual(['synonym']);
  await app.ctx.db.query(
    `insert into dictionary_terms (name, variants, spelling_keys) values ('heart attack', '{infarction}', '{}')`,
  );
  expect(await titlesFound(app.visitor, 'infarction')).toEqual(['synonym', 'typed']);
  expect(await titlesFound(app.visitor, 'heart attacks')).toEqual(['typed', 'apart', 'synonym']);
  expect(await titlesFound(app.visitor, '"infarction"')).toEqual(['synonym']);
  expect(await titlesFound(app.visitor, 'heart -infarction')).toEqual(['apart']);
});

test('a rebuild restores lost postings, for a date range or for all', async () => {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  await givenArticles(app, [
    { title: 'old otter', publishedAt: new Date('2020-01-01') },
    { title: 'new otter', publishedAt: new Date('2026-01-01') },
  ]);
  await app.ctx.db.query('delete from search_recent_postings');
  const { id } = (await admin.ask('mutation { rebuildSearchIndex(from: "2025-01-01") { id } }'))
    .rebuildSearchIndex;
  await app.drainJobs();
  expect((await admin.ask(`{ task(id: "${id}") { status done } }`)).task).toEqual({
    status: 'DONE',
    done: 1,
  });
  expect(await titlesFound(app.visitor, 'otter')).toEqual(['new otter']);
  expect((await gleaner(['reindex'], app.environment)).stdout).toContain('2 indexed again');
  expect(await titlesFound(app.visitor, 'otter')).toHaveLength(2);
});

test('related articles are found by words at first, and without a shared word once there is a latent space', async () => {
  const app = await startTestApp();
  const subjects = [
    'goal striker keeper penalty league match',
    'bank loan interest credit debt rate',
    'rain wind storm cloud snow frost',
  ];
  const about = (i: number) =>
    subjects[i % 3]!.split(' ').filter((_, place) => place !== Math.floor(i / 3) % 6);
  const [id] = await givenArticles(app, [
    { title: 'Goal', text: 'goal striker', language: 'en' },
    { title: 'Hidden', text: 'goal striker zeppelin', isPublic: false },
    ...Array.from({ length: 60 }, (_, i) => ({
      title: `n${i}`,
      text: `${about(i).join(' ')} u${i}`,
      language: 'en',
    })),
  ]);
  const related = async (filter: string) =>
    titles(
      (await app.visitor.ask(`{ article(id: "${id}") { related(filter: { ${filter} }) { title } } }`)).article
        .related,
    );
  const lexical = await related('');
  expect(lexical.length).toBeGreaterThan(0);
  for (const title of lexical) expect(Number(title.slice(1)) % 3).toBe(0);

  await maintainLatentSpace(app.ctx);
  const late = { publishedAt: new Date('2001-01-01') };
  await givenArticles(app, [
    { title: 'Keeper', text: 'penalty league match', ...late },
    { title: 'Bank', text: 'loan debt', ...late },
  ]);
  expect(await related('to: "2002-01-01"')).toEqual([]);
  await maintainLatentSpace(app.ctx);
  expect(await related('to: "2002-01-01"')).toEqual(['Keeper']);

  const nearest = async (query: string) =>
    titles((await search(app.visitor, query, 'nearest { title }', 'filter: { to: "2002-01-01" }')).nearest);
  expect(await nearest('striker')).toEqual(['Keeper']);
  for (const query of ['qzxwv', 'zeppelin', '"striker"', 'loan']) expect(await nearest(query)).toEqual([]);
});

test('words are offered in their commonest written form, and a noun in -tion finds its verb', async () => {
  const app = await startTestApp();
  await givenArticles(app, [
    { title: 'Vote', text: 'He ministered to the minister, and the minister was elected.' },
    { title: 'Vote', text: 'Cafés, cafés and one cafe.' },
  ]);
  expect(await complete(app.visitor, 'prime min')).toEqual(['prime minister']);
  expect((await search(app.visitor, 'election', 'totalCount')).totalCount).toBe(1);
  const { narrowingTerms } = await app.visitor.ask('{ narrowingTerms(query: "vote") { word count } }');
  expect(narrowingTerms).toContainEqual({ word: 'cafés', count: 1 });
});
