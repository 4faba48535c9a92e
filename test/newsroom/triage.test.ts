import { expect, test } from 'vitest';
import { givenArticles } from '../support/articles.js';
import { startNewsroom } from '../support/newsroom.js';

const INBOX = `query ($triaged: Boolean) {
  stories(filter: { triaged: $triaged }) { nodes { articleCount } }
  articleFacet(by: LANGUAGE, filter: { triaged: $triaged }) { value count }
  search(query: "ferry", filter: { triaged: $triaged }) { totalCount }
}`;
const MARK =
  'mutation ($ids: [ID!]!, $triaged: Boolean!) { changed: setStoriesTriaged(articleIds: $ids, triaged: $triaged) }';

function ferryReport(text: string) {
  return { title: 'Electric ferry halves the harbour crossing', text, language: 'en' };
}

test('a triaged story leaves the inbox, and returns with its next report', async () => {
  const app = await startNewsroom();
  const inbox = (triaged = false) => app.moderator.ask(INBOX, { triaged });
  const [first] = await givenArticles(app, [
    ferryReport('The electric ferry crossed the harbour in eleven minutes on Monday.'),
    ferryReport('A harbour crossing on the electric ferry now takes half as long.'),
    { title: 'Музей відкрив виставку', text: 'Музей показує родинні вишивки.', language: 'uk' },
  ]);
  expect((await inbox()).articleFacet).toEqual([
    { value: 'en', count: 2 },
    { value: 'uk', count: 1 },
  ]);

  expect(await app.moderator.ask(MARK, { ids: [first, 'none'], triaged: true })).toEqual({ changed: 2 });
  expect(await app.moderator.ask(MARK, { ids: [first], triaged: true })).toEqual({ changed: 0 });
  expect(await inbox()).toEqual({
    stories: { nodes: [{ articleCount: 1 }] },
    articleFacet: [{ value: 'uk', count: 1 }],
    search: { totalCount: 0 },
  });
  expect((await inbox(true)).stories.nodes).toEqual([{ articleCount: 2 }]);

  await givenArticles(app, [
    ferryReport('On Monday the harbour crossing took the electric ferry eleven minutes, half as long.'),
  ]);
  expect((await inbox()).stories.nodes).toEqual([{ articleCount: 3 }, { articleCount: 1 }]);
  expect(await app.moderator.ask(MARK, { ids: [first], triaged: false })).toEqual({ changed: 2 });

  const author = await app.signInAs('AUTHOR');
  expect((await author.refused(MARK, { ids: [first], triaged: true })).code).toBe('FORBIDDEN');
  expect((await author.refused('{ articles(filter: { triaged: true }) { totalCount } }')).code).toBe(
    'FORBIDDEN',
  );
  expect((await app.visitor.refused('{ articleFacet(by: SOURCE) { count } }')).code).toBe('UNAUTHENTICATED');
});

test('a preview changes nothing, and names what distribution then does', async () => {
  const app = await startNewsroom();
  const [author] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const articleIds = await givenArticles(app, [{ title: 'One' }, { title: 'Two' }]);
  for (let count = 0; count < 3; count++) await app.digest({ articleIds });
  const preview = '{ distributionPreview { reason digest { id } author { id } } }';

  const { distributionPreview } = await app.moderator.ask(preview);
  const waiting = await app.moderator.ask('{ moderationQueue { nodes { digest { entryCount } } } }');
  expect(waiting.moderationQueue.nodes).toEqual(Array(3).fill({ digest: { entryCount: 2 } }));
  expect(distributionPreview).toHaveLength(3);
  expect(await app.distribute()).toMatchObject(distributionPreview);
  expect(await app.moderator.ask(preview)).toEqual({ distributionPreview: [] });
  expect((await author.refused(preview)).code).toBe('FORBIDDEN');
});
