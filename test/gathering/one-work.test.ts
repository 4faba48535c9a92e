import fc from 'fast-check';
import { expect, test } from 'vitest';
import { storePublications } from '../../src/intake/index.js';
import { mergeResults } from '../../src/intake/federated/merge-results.js';
import { completePublication } from '../../src/sources/index.js';
import { OTHER_STORY, startNewsroom, STORY } from './newsroom.js';
import { addService, PAPER } from './papers.js';

const WORKS = `{ articles(filter: { includeDuplicates: true }) {
  nodes { text doi pdfUrl origins { source { id } adapter externalId url } } } }`;
const year = (number: number) => ({ publishedAt: new Date(Date.UTC(number, 0)) });

test.each([
  [
    'names spelt three ways',
    1,
    [
      {},
      { title: 'TIDAL DRAG on Harbour-Ferries.', authors: ['Sample, A.', 'Placeholder, B.'] },
      { authors: ['Sample AB', 'Placeholder B'] },
    ],
  ],
  [
    'an arXiv id under a new title',
    1,
    [{ url: 'https://arxiv.org/abs/2401.01234v2' }, { title: 'Renamed', doi: '10.48550/arXiv.2401.01234' }],
  ],
  ["arXiv's DOI and a publisher's", 1, [{ doi: '10.48550/arxiv.2401.01234' }, { doi: '10.1000/a' }]],
  ['two DOIs', 2, [{ doi: '10.1000/a' }, { doi: '10.1000/b' }]],
  ['two DOIs and a record with none', 2, [{}, { doi: '10.1000/a' }, { doi: '10.1000/b' }]],
  ['two arXiv ids', 2, [{ externalId: 'arXiv:2401.01234' }, { externalId: 'arXiv:2401.04321' }]],
  ['other authors', 2, [{}, { authors: ['Ada Sample', 'Cy Other'] }]],
  ['no authors', 2, [{ authors: [] }, { authors: [] }]],
  ['a generic title', 2, [{ title: 'Letter to the Editor' }, { title: 'Letter to the Editor' }]],
  ['ten years between', 2, [year(2010), year(2020)]],
  ['syndicated news', 2, [{ venue: null }, { venue: null }]],
  ["the author's blog post", 2, [{ text: STORY }, { venue: null, text: OTHER_STORY }]],
])('%s: %i work(s)', (_, count, changes) => {
  const answers = changes.map((change, index) => [
    {
      sourceId: null,
      adapter: 'sample',
      service: `${index}`,
      place: 0,
      publication: completePublication({ ...PAPER, ...change }, null),
    },
  ]);
  expect(mergeResults([], answers)).toHaveLength(count);
});

test('merging loses no version, and never joins two DOIs or two results of one service', () => {
  const paper = fc.record({
    title: fc.constantFrom(PAPER.title, 'Late frosts in hill orchards'),
    doi: fc.constantFrom(null, '10.1000/a', '10.1000/b'),
    pdfUrl: fc.constantFrom(null, 'https://arxiv.org/pdf/2401.01234'),
    authors: fc.constantFrom(PAPER.authors, []),
  });
  const services = fc.array(fc.uniqueArray(paper, { selector: ({ title }) => title }), { maxLength: 5 });
  const property = fc.property(services, (lists) => {
    const answers = lists.map((list, index) =>
      list.map((fields, place) => ({
        sourceId: null,
        adapter: 'sample',
        service: `${index}`,
        place,
        publication: completePublication({ ...PAPER, ...fields }, null),
      })),
    );
    const works = mergeResults([], answers).map((work) => work.versions);
    expect(works.flat()).toHaveLength(lists.flat().length);
    for (const versions of works) {
      expect(new Set(versions.flatMap(({ publication }) => publication.doi ?? [])).size).toBeLessThan(2);
      expect(new Set(versions.map(({ service }) => service)).size).toBe(versions.length);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test('one work from two services is one article, which shows of a private origin nothing in public', async () => {
  const room = await startNewsroom();
  const first = await addService(room, [{ ...PAPER, externalId: 'a', doi: '10.1000/a' }]);
  const link = { externalId: 'b', url: 'https://arxiv.org/abs/2401.01234' };
  const second = await addService(room, [
    { ...PAPER, ...link, text: STORY, pdfUrl: 'https://example.org/a.pdf' },
  ]);
  await room.run(first.id);
  await room.run(second.id);
  const own = { source: { id: first.id }, adapter: 'json-api', externalId: 'a', url: null };
  const whole = {
    text: STORY,
    doi: '10.1000/a',
    pdfUrl: 'https://example.org/a.pdf',
    origins: [own, { ...own, ...link, source: { id: second.id } }],
  };
  expect((await room.admin.ask(WORKS)).articles.nodes).toEqual([whole]);

  first.papers = [{ ...first.papers[0], venue: 'Sample Letters B' }];
  await room.run(first.id);
  expect((await room.admin.ask(WORKS)).articles.nodes).toEqual([whole]);

  await room.update(first.id, { public: true });
  expect((await room.visitor.ask(WORKS)).articles.nodes).toEqual([
    { text: '', doi: '10.1000/a', pdfUrl: null, origins: [own] },
  ]);
  await room.update(second.id, { public: true });
  expect((await room.visitor.ask(WORKS)).articles.nodes).toEqual([whole]);
});

test('imported rows with different ids stay apart, even through a gathered article', async () => {
  const room = await startNewsroom();
  await room.run((await addService(room, [{ ...PAPER, doi: '10.1000/a' }], { public: true })).id);
  const rows = [{ title: PAPER.title, doi: '10.1000/a' }, PAPER, PAPER];
  for (const [index, row] of rows.entries()) {
    await storePublications(room.ctx, [{ ...row, externalId: `${index}` }], {
      origin: { sourceId: null, isPublic: index < 2 },
    });
  }
  expect(await room.articles()).toHaveLength(3);
});
