import { expect, test } from 'vitest';
import { setArticleMedia } from '../../src/articles/index.js';
import type { Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { headersOf } from '../support/callers.js';
import { png } from '../support/images.js';
import { prose, startNewsroom, step } from '../support/newsroom.js';

async function start() {
  const app = await startNewsroom();
  const order = async (reader: Client, id: string) =>
    (await reader.ask(`mutation { placeOrder(input: { articleId: ${id} }) { id } }`)).placeOrder.id;
  return {
    ...app,
    order,
    buyer: await app.signInAs('READER'),
    buy: async (reader: Client, id: string) =>
      app.moderator.ask(step('markOrderPaid', await order(reader, id))),
    setPrice: (id: string, teaser = 'In brief') =>
      app.moderator.ask(`mutation {
        setArticlePrice(id: ${id}, price: { amount: 250, currency: "EUR" }, teaser: "${teaser}") { id } }`),
  };
}

test('buyers keep an unpublished article as it last stood, see none of its later drafts, and lose it to the trash', async () => {
  const app = await start();
  const { moderator, buyer } = app;
  const owing = await app.signInAs('READER');
  const id = await app.publish(moderator, { html: '<p>First</p>' });
  const edit = (baseVersion: number, words: string) =>
    moderator.ask(
      `mutation { updateArticle(id: ${id}, input: { baseVersion: ${baseVersion}, html: "<p>${words}</p>" }) { id } }`,
    );
  const orderOf = async (reader: Client) =>
    (await reader.ask('{ orders { nodes { article { html } keptCopy { html } } } }')).orders.nodes[0];
  await app.setPrice(id);
  await app.buy(buyer, id);
  await app.order(owing, id);
  await edit(1, 'Corrected');
  expect(await orderOf(buyer)).toEqual({ article: { html: '<p>Corrected</p>' }, keptCopy: null });

  await moderator.ask(step('unpublishArticle', id));
  await edit(2, 'Unfinished');
  expect(await orderOf(buyer)).toEqual({ article: null, keptCopy: { html: '<p>Corrected</p>' } });
  expect(await orderOf(owing)).toEqual({ article: null, keptCopy: null });
  await moderator.ask(step('trashArticle', id));
  expect(await orderOf(buyer)).toEqual({ article: null, keptCopy: null });
});

test('a bought gathered article comes down when the moderator insists, and its order stays on record', async () => {
  const app = await start();
  const { moderator, buyer } = app;
  const [id] = await givenArticles(app, [{ title: 'Disputed', text: prose('claim') }]);
  await app.setPrice(id);
  await app.buy(buyer, id);
  const waiting = await app.order(await app.signInAs('READER'), id);
  const insist = `mutation { deleteArticle(id: ${id}, evenIfBought: true) }`;
  expect((await moderator.refused(insist)).message).toMatch(/Cancel their orders/);
  await moderator.ask(step('cancelOrder', waiting));
  expect((await moderator.refused(`mutation { deleteArticle(id: ${id}) }`)).message).toMatch(/evenIfBought/);
  await moderator.ask(insist);
  await app.drainJobs();
  expect(
    await buyer.ask(`{ article(id: ${id}) { id } orders { nodes { title status article { id } } } }`),
  ).toEqual({
    article: null,
    orders: { nodes: [{ title: 'Disputed', status: 'PAID', article: null }] },
  });
});

test('a locked article shows just the keywords of its title and teaser', async () => {
  const app = await start();
  const [id] = await givenArticles(app, [{ title: 'Harbour party', text: prose('quay') }]);
  await app.setPrice(id, 'A “night ferry” sails, каже порт…');
  await app.buy(app.buyer, id);
  const all = ['smuggler', 'night ferry', 'art', 'порт', 'harbour'];
  await app.ctx.db.query('update articles set keywords = $1', [all]);
  const keywordsFor = async (client: Client) =>
    (await client.ask(`{ article(id: ${id}) { keywords { text } } }`)).article.keywords.map(
      ({ text }) => text,
    );
  expect(await keywordsFor(app.visitor)).toEqual(['night ferry', 'порт', 'harbour']);
  expect(await keywordsFor(app.buyer)).toEqual(all);
});

test("a reprint's images are locked with its original", async () => {
  const app = await start();
  const upload = await fetch(`${app.origin}/media`, {
    method: 'POST',
    body: png(),
    headers: headersOf(app.moderator),
  });
  const { url, ...image } = await upload.json();
  const { hash } = image;
  const [original] = await givenArticles(app, [{ text: prose('storm') }]);
  const [reprint] = await givenArticles(app, [{ text: prose('storm') }]);
  await setArticleMedia(app.ctx.db, reprint, [{ ...image, originalUrl: url, alt: '' }]);
  expect((await fetch(`${app.origin}/media/${hash}`)).status).toBe(200);
  await app.setPrice(original);
  await app.buy(app.buyer, original);
  expect((await fetch(`${app.origin}/media/${hash}`)).status).toBe(404);
  const { article } = await app.buyer.ask(`{ article(id: ${reprint}) { media { url } } }`);
  expect((await fetch(article.media[0].url)).status).toBe(200);
});
