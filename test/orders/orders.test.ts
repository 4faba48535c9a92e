import { expect, test } from 'vitest';
import { createIssue, download } from '../periodicals/support.js';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { startMailbox } from '../support/mailbox.js';
import { startStripe } from './stripe-stand-in.js';

const PAID_WORDS = 'the key lies under the third stone';
const TEXT = `The lighthouse keeper has finally agreed to talk about the night of the storm. He says that ${PAID_WORDS}, and that he never told anybody. The rest of his account fills two notebooks, which we have read.`;
const PLACE = `mutation ($input: PlaceOrderInput!) {
  placeOrder(input: $input) { id status method reference checkoutUrl price { amount currency formatted } }
}`;
const SET_PRICE = `mutation ($id: ID!, $price: MoneyInput, $teaser: String) {
  setArticlePrice(id: $id, price: $price, teaser: $teaser) { id }
}`;

async function givenPaidArticle(settings = {}) {
  const mailbox = await startMailbox();
  const app = await startTestApp({ ...mailbox.settings, ...settings });
  const [moderator, reader] = [await app.signInAs('MODERATOR'), await app.signInAs('READER')];
  const [articleId] = await givenArticles(app, [
    { title: 'The keeper talks', text: TEXT, pdfUrl: 'https://example.org/whole.pdf' },
  ]);
  await moderator.ask(SET_PRICE, { id: articleId, price: { amount: 250, currency: 'eur' } });
  const read = async (client = reader) =>
    (await client.ask(`{ article(id: ${articleId}) { isLocked text pdfUrl } }`)).article;
  const order = async (input = {}) =>
    (await reader.ask(PLACE, { input: { articleId, ...input } })).placeOrder;
  return { app, mailbox, moderator, reader, articleId, read, order };
}

test('those who have not paid get the teaser by every field, and staff get the article', async () => {
  const { app, moderator, reader, articleId, read } = await givenPaidArticle();
  const fields = 'text html summary summaryWithin(words: 500) paywallTeaser';
  const everywhere = `{
    article(id: ${articleId}) { ${fields} story { articles { ${fields} } } }
    articles { nodes { ${fields} } }
    search(query: "lighthouse") { nodes { ${fields} } }
  }`;
  for (const client of [app.visitor, reader]) {
    const answer = JSON.stringify(await client.ask(everywhere));
    expect(answer).toContain('The lighthouse keeper');
    expect(answer).not.toContain('third stone');
  }
  expect(await read()).toEqual({
    isLocked: true,
    text: 'The lighthouse keeper has finally agreed to talk about…',
    pdfUrl: null,
  });
  expect(await read(moderator)).toMatchObject({ isLocked: false, text: TEXT });

  await moderator.ask(SET_PRICE, { id: articleId, price: { amount: 1, currency: 'UAH' }, teaser: '<Soon>' });
  expect((await reader.ask(`{ article(id: ${articleId}) { html } }`)).article.html).toBe(
    '<p>&lt;Soon&gt;</p>',
  );
  await moderator.ask(SET_PRICE, { id: articleId });
  expect(await read()).toMatchObject({ isLocked: false, text: TEXT });
  for (const price of [
    { amount: 0, currency: 'EUR' },
    { amount: 5, currency: 'GOLD' },
  ]) {
    expect((await moderator.refused(SET_PRICE, { id: articleId, price })).code).toBe('BAD_USER_INPUT');
  }
});

test('an invoice that a moderator marks paid unlocks and mails the article, once and for its buyer only', async () => {
  const { app, mailbox, moderator, reader, articleId, read, order } = await givenPaidArticle();
  const [placed, again] = await Promise.all([order(), order()]);
  expect(again.id).toBe(placed.id);
  expect(placed).toMatchObject({
    status: 'PENDING',
    method: 'INVOICE',
    price: { amount: 250, formatted: '€2.50' },
  });
  expect((await reader.refused(PLACE, { input: { articleId, method: 'CARD' } })).code).toBe('BAD_USER_INPUT');

  const stranger = await app.signInAs('READER');
  const markPaid = `mutation { markOrderPaid(id: ${placed.id}) { status } }`;
  expect(await stranger.ask(`{ order(id: ${placed.id}) { id } orders { totalCount } }`)).toEqual({
    order: null,
    orders: { totalCount: 0 },
  });
  expect((await reader.refused(markPaid)).code).toBe('FORBIDDEN');
  await Promise.all([moderator.ask(markPaid), moderator.ask(markPaid)]);
  await app.drainJobs();

  expect(await read()).toMatchObject({ isLocked: false, text: TEXT });
  expect((await read(stranger)).isLocked).toBe(true);
  expect(mailbox.received.map((mail) => [mail.subject, mail.text!.includes(PAID_WORDS)])).toEqual([
    [`Invoice ${placed.reference}`, false],
    ['Your order: The keeper talks', true],
  ]);
  expect((await reader.refused(PLACE, { input: { articleId } })).code).toBe('CONFLICT');
});

test('a card payment counts only when a fresh, signed event says that it is paid', async () => {
  const stripe = await startStripe();
  const { app, mailbox, read, order } = await givenPaidArticle(stripe.settings);
  const placed = await order({ returnUrl: 'https://site.example.org/thanks' });
  expect((await order()).checkoutUrl).toBe(placed.checkoutUrl);
  expect(stripe.sessions.map(({ form }) => Object.fromEntries(form))).toMatchObject([
    {
      'line_items[0][price_data][unit_amount]': '250',
      'line_items[0][price_data][currency]': 'eur',
      success_url: 'https://site.example.org/thanks',
    },
  ]);

  const paid = { id: placed.reference, payment_status: 'paid' };
  expect(await stripe.notify(app.origin, 'completed', paid, { secret: 'whsec_other' })).toBe(400);
  expect(await stripe.notify(app.origin, 'completed', paid, { age: 600 })).toBe(400);
  expect(await stripe.notify(app.origin, 'completed', { ...paid, id: 'cs_of_another_shop' })).toBe(200);
  expect(await stripe.notify(app.origin, 'completed', { ...paid, payment_status: 'unpaid' })).toBe(200);
  expect((await read()).isLocked).toBe(true);

  for (const type of ['async_payment_succeeded', 'async_payment_succeeded', 'expired']) {
    expect(await stripe.notify(app.origin, type, paid)).toBe(200);
  }
  await app.drainJobs();
  expect((await read()).isLocked).toBe(false);
  expect(mailbox.received).toHaveLength(1);
});

test('cancelling closes the checkout page, and a refused key leaves the invoice open to the buyer', async () => {
  const stripe = await startStripe();
  const { app, reader, articleId, order } = await givenPaidArticle(stripe.settings);
  const { id } = await order();
  expect((await reader.refused(PLACE, { input: { articleId, method: 'INVOICE' } })).code).toBe('CONFLICT');
  await reader.ask(`mutation { cancelOrder(id: ${id}) { status } }`);
  expect(stripe.sessions[0].status).toBe('expired');
  expect((await order()).id).not.toBe(id);
  expect((await app.visitor.refused(PLACE, { input: { articleId } })).code).toBe('UNAUTHENTICATED');

  const broken = await givenPaidArticle({
    ...stripe.settings,
    STRIPE_SECRET_KEY: 'sk_old',
    GLEANER_LOG_LEVEL: 'silent',
  });
  const refusal = await broken.reader.refused(PLACE, { input: { articleId: broken.articleId } });
  expect(refusal.message).toMatch(/card payment service/);
  expect((await broken.order({ method: 'INVOICE' })).status).toBe('PENDING');
});

test('a priced issue holds briefs until it is bought; then it holds its paid articles and comes by mail', async () => {
  const { app, mailbox, moderator, reader } = await givenPaidArticle();
  await givenArticles(app, [
    { title: 'Tides', text: `${'The tide tables for March are out. '.repeat(12)}Last line.` },
  ]);
  const { id } = await createIssue(moderator, { public: true });
  async function copyOf(client) {
    const { periodical } = await client.ask(`{ periodical(id: ${id}) { zipUrl } }`);
    const pages = Object.values(await download(periodical.zipUrl)).join();
    return { free: pages.includes('Last line'), paid: pages.includes(PAID_WORDS) };
  }
  expect(await copyOf(reader)).toEqual({ free: true, paid: false });
  await moderator.ask(
    `mutation { setPeriodicalPrice(id: ${id}, price: { amount: 900, currency: "INR" }) { id } }`,
  );
  expect(await copyOf(reader)).toEqual({ free: false, paid: false });

  const { placeOrder } = await reader.ask(PLACE, { input: { periodicalId: id } });
  await moderator.ask(`mutation { markOrderPaid(id: ${placeOrder.id}) { id } }`);
  await app.drainJobs();
  expect(await copyOf(reader)).toEqual({ free: true, paid: true });
  expect(await copyOf(app.visitor)).toEqual({ free: false, paid: false });
  expect(mailbox.received.at(-1)!.attachments).toMatchObject([
    { filename: expect.stringMatching(/\.epub$/) },
  ]);
  expect((await moderator.refused(`mutation { deletePeriodical(id: ${id}) }`)).code).toBe('CONFLICT');
});

test('myOrders lists only what the caller ordered, even for a moderator', async () => {
  const { app, moderator, reader, order } = await givenPaidArticle();
  const { id } = await order();
  const mine = '{ myOrders { totalCount nodes { id } } }';
  expect((await reader.ask(mine)).myOrders).toEqual({ totalCount: 1, nodes: [{ id }] });
  expect((await moderator.ask(mine)).myOrders).toEqual({ totalCount: 0, nodes: [] });
  expect((await app.visitor.refused(mine)).code).toBe('UNAUTHENTICATED');
});
