import { expect, test } from 'vitest';
import { forgetOldReadings } from '../../src/audience/statistics/index.js';
import { advanceClock, graphqlClient } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { DAY, prose, startNewsroom } from '../support/newsroom.js';

const CATEGORIES = '{ myInterests(by: CATEGORY) { trait { label } weight } }';
const RECOMMENDED = '{ recommendations { article { title } because { label } } }';
const view = (id: string) => `mutation { recordView(id: ${id}) }`;

test('a reader is recommended unread public articles by what they read, liked and follow', async () => {
  const app = await startNewsroom();
  const [reader, newcomer] = [await app.signInAs('READER'), await app.signInAs('READER')];
  const titles = [
    'Physics read',
    'Physics unread',
    'Physics hidden',
    'Sport read',
    'Sport unread',
    'Art unread',
  ];
  const ids = await givenArticles(
    app,
    titles.map((title, position) => ({
      title,
      text: prose('abcdef'[position]),
      isPublic: !title.endsWith('hidden'),
    })),
  );
  await givenArticles(app, [{ title: 'Physics read', text: prose('a') }]);
  const categories = {};
  for (const name of ['Physics', 'Sport', 'Art']) categories[name] = await app.category(name);
  for (const [position, id] of ids.entries()) {
    await app.categorise(id, categories[titles[position].split(' ')[0]]);
  }

  await reader.ask(view(ids[0]));
  await reader.ask(view(ids[3]));
  await reader.ask(`mutation { rateArticle(id: ${ids[3]}, stars: 1) { id } }`);
  expect((await reader.ask(CATEGORIES)).myInterests).toEqual([{ trait: { label: 'Physics' }, weight: 1 }]);
  expect((await reader.ask(RECOMMENDED)).recommendations).toEqual([
    { article: { title: 'Physics unread' }, because: expect.arrayContaining([{ label: 'Physics' }]) },
    { article: { title: 'Art unread' }, because: [] },
  ]);

  await reader.ask(
    `mutation { subscribe(input: { interest: { categoryId: ${categories['Art']} } }) { id } }`,
  );
  expect((await reader.ask(CATEGORIES)).myInterests).toEqual([
    { trait: { label: 'Art' }, weight: 1 },
    { trait: { label: 'Physics' }, weight: expect.closeTo(0.2) },
  ]);
  expect((await reader.ask(RECOMMENDED)).recommendations[0].article.title).toBe('Art unread');
  expect((await newcomer.ask(RECOMMENDED)).recommendations).toHaveLength(5);
  expect((await app.visitor.refused(RECOMMENDED)).code).toBe('UNAUTHENTICATED');
});

test("a paid article's names join a reader's portrait only once it is bought", async () => {
  const app = await startNewsroom();
  const reader = await app.signInAs('READER');
  const [id] = await givenArticles(app, [
    { text: 'Nobody knew where he had gone. In the end he was found in Japan.' },
  ]);
  await app.moderator.ask(
    `mutation { setArticlePrice(id: ${id}, price: { amount: 100, currency: "EUR" }) { id } }`,
  );
  await reader.ask(view(id));
  const names = async () => (await reader.ask('{ myInterests(by: ENTITY) { trait { label } } }')).myInterests;
  expect(await names()).toEqual([]);
  const { placeOrder } = await reader.ask(`mutation { placeOrder(input: { articleId: ${id} }) { id } }`);
  await app.moderator.ask(`mutation { markOrderPaid(id: ${placeOrder.id}) { id } }`);
  expect(await names()).toEqual([{ trait: { label: 'Japan' } }]);
});

test('the reading history is exported, and goes when it is cleared, old or its owner leaves', async () => {
  const app = await startNewsroom();
  const admin = await app.signInAs('ADMIN');
  const [id] = await givenArticles(app, [{}]);
  const login = 'email: "reader@example.org", password: "a long enough password"';
  await admin.ask(`mutation { createUser(input: { name: "Reader", role: READER, ${login} }) { id } }`);
  const reader = graphqlClient(
    app.origin,
    (await app.visitor.ask(`mutation { login(${login}) { token } }`)).login.token,
  );
  const stored = async () => (await app.ctx.db.query('select from readings')).length;

  for (const client of [reader, admin, app.visitor]) await client.ask(view(id));
  expect((await reader.ask('{ myData }')).myData.readings).toMatchObject([{ article_id: id }]);
  expect(await reader.ask('mutation { clearReadingHistory }')).toEqual({ clearReadingHistory: 1 });
  expect(await stored()).toBe(1);
  await reader.ask(view(id));
  await reader.ask('mutation { deleteMyAccount(password: "a long enough password") }');
  expect(await stored()).toBe(1);
  advanceClock(91 * DAY);
  await forgetOldReadings(app.ctx);
  expect(await stored()).toBe(0);
});
