import { expect, test } from 'vitest';
import { refreshSuggestions } from '../../src/audience/suggested-digests/index.js';
import { advanceClock, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { DAY, prose, startNewsroom, step } from '../support/newsroom.js';

const SEARCH =
  'query ($query: String!, $filter: ArticleFilter) { search(query: $query, filter: $filter) { totalCount } }';

async function start(readerCount: number) {
  const app = await startNewsroom();
  const readers = await Promise.all(Array.from({ length: readerCount }, () => app.signInAs('READER')));
  return {
    ...app,
    readers,
    async refresh() {
      const data = await app.moderator.ask(
        'mutation { refreshDigestSuggestions { id kind title count articles { id } } }',
      );
      return data.refreshDigestSuggestions;
    },
    priorityOf: async (id: string) =>
      (await app.moderator.ask(`{ digest(id: ${id}) { priority } }`)).digest.priority,
    readByAll: (id: string) =>
      Promise.all(readers.map((reader) => reader.ask(`mutation { recordView(id: ${id}) }`))),
  };
}

test('a search that several readers make in vain becomes a digest that goes before older ones', async () => {
  const app = await start(3);
  const [gathered] = await givenArticles(app, [
    { title: 'Geothermal wells', text: 'The town drills for geothermal heat.', isPublic: false },
    { title: 'Bridges', text: 'A bridge was opened.' },
  ]);
  const search = (client: Client, query: string, filter?: object) => client.ask(SEARCH, { query, filter });
  for (let times = 0; times < 5; times++) await search(app.visitor, 'zeppelin');
  for (const [position, query] of ['Geothermal heat', 'heat  geothermal', 'geothermal heating'].entries()) {
    await search(app.readers[position], query);
    await search(app.readers[position], 'bridge');
    await search(app.readers[position], 'bridge', { language: 'hi' });
  }
  expect((await app.moderator.ask('{ missedSearches { query searches } }')).missedSearches).toEqual([
    { query: 'Geothermal heat', searches: 3 },
    { query: 'zeppelin', searches: 1 },
  ]);

  const suggestions = await app.refresh();
  expect(suggestions).toMatchObject([
    { kind: 'MISSED_SEARCH', title: 'Geothermal heat', count: 3, articles: [{ id: gathered }] },
  ]);
  const author = await app.signInAs('AUTHOR');
  await author.ask(
    `mutation { updateAuthorProfile(authorId: ${author.id}, input: { capacity: 1 }) { capacity } }`,
  );
  await app.digest();
  const accept = step(
    'acceptDigestSuggestion',
    suggestions[0].id,
    'digest { id entries { article { id } } }',
  );
  expect((await author.refused(accept)).code).toBe('FORBIDDEN');
  expect((await author.refused('{ missedSearches { query } }')).code).toBe('FORBIDDEN');
  const replies = await Promise.all([app.moderator.send(accept), app.moderator.send(accept)]);
  expect(replies.flatMap(({ errors }) => errors?.[0].extensions.code ?? [])).toEqual(['CONFLICT']);
  const { digest } = replies.find(({ data }) => data).data.result;
  expect(digest.entries).toEqual([{ article: { id: gathered } }]);
  expect(await app.refresh()).toEqual([]);
  expect(await app.distribute()).toMatchObject([{ digest: { id: digest.id } }]);
});

test('a missed search is no longer suggested once a public article answers it', async () => {
  const app = await start(3);
  for (const reader of app.readers) await reader.ask(SEARCH, { query: 'zeppelin' });
  expect(await app.refresh()).toMatchObject([{ title: 'zeppelin', articles: [] }]);
  await givenArticles(app, [{ title: 'A zeppelin lands' }]);
  expect(await app.refresh()).toEqual([]);
});

test('a popular category raises its digests for a bounded time, until a moderator dismisses it', async () => {
  const app = await start(10);
  const [read, unread, other] = await givenArticles(
    app,
    ['a', 'b', 'c'].map((seed) => ({ text: prose(seed) })),
  );
  const physics = await app.category('Physics');
  for (const id of [read, unread]) await app.categorise(id, physics);
  const ancient = await app.digest();
  advanceClock(DAY);
  const [older, half] = [await app.digest(), await app.digest({ articleIds: [unread, other] })];
  const wanted = await app.digest({ categoryId: physics });
  await app.readByAll(read);

  const suggestions = await app.refresh();
  expect(suggestions).toMatchObject([{ kind: 'POPULAR_CATEGORY', title: 'Physics', count: 10 }]);
  expect(await app.priorityOf(wanted)).toBeCloseTo((100 * 10) / 60);
  expect(await app.priorityOf(half)).toBeCloseTo((100 * 5) / 55);
  const queued = await app.moderator.ask(
    '{ moderationQueue(kind: SUGGESTED_DIGEST) { nodes { subjectId } } }',
  );
  expect(queued.moderationQueue.nodes).toEqual([{ subjectId: suggestions[0].id }]);
  await Promise.all([app.signInAs('AUTHOR'), app.signInAs('AUTHOR')]);
  expect((await app.distribute()).map(({ digest }) => digest.id)).toEqual([ancient, wanted, half, older]);

  await app.moderator.ask(step('dismissDigestSuggestion', suggestions[0].id));
  expect(await app.priorityOf(wanted)).toBe(0);
  expect(await app.refresh()).toEqual([]);
  expect(await app.priorityOf(wanted)).toBe(0);
  advanceClock(15 * DAY);
  await app.ctx.db.query('insert into daily_views values ($1, $2, 12, 0)', [
    read,
    new Date().toISOString().slice(0, 10),
  ]);
  expect(await refreshSuggestions(app.ctx)).toMatchObject([{ title: 'Physics', count: 12 }]);
});

test('a keyword that much-read articles share is suggested once, and raises digests about it', async () => {
  const app = await start(5);
  const ids = await givenArticles(app, [
    {
      title: 'Solar panels on schools',
      text: 'Solar panels now cover every school. The solar panels were cheap.',
    },
    {
      title: 'Farmers buy solar panels',
      text: 'Sheep graze under solar panels. Solar panels give them shade.',
    },
    { title: 'A factory opens', text: 'It will make solar panels from next spring.', isPublic: false },
  ]);
  for (const id of ids.slice(0, 2)) await app.readByAll(id);
  expect(await app.refresh()).toMatchObject([{ kind: 'POPULAR_KEYWORD', title: 'solar panels', count: 10 }]);
  expect(await app.priorityOf(await app.digest({ articleIds: [ids[2]] }))).toBeGreaterThan(0);
});
