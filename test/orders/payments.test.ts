import { expect, test } from 'vitest';
import { recoverFromFastClock } from '../../src/app/recover-from-fast-clock.js';
import { createIssue } from '../periodicals/support.js';
import { advanceClock } from '../support/app.js';
import { DAY, HOUR, step } from '../support/newsroom.js';
import { startShop } from './shop.js';

const SILENT = { GLEANER_LOG_LEVEL: 'silent' };

test('with no webhook, the timer delivers a paid order once, and later notices its refund', async () => {
  const shop = await startShop(SILENT);
  const { reference } = await shop.order();
  await shop.runTimerAfter(0);
  expect(await shop.standing()).toEqual(['PENDING', 'locked']);

  const session = shop.stripe.pay(reference);
  shop.stripe.health.isFailing = true;
  await shop.runTimerAfter(15_000);
  shop.stripe.health.isFailing = false;
  await shop.runTimerAfter(15_000);
  expect(await shop.standing()).toEqual(['PAID', 'open']);
  await shop.stripe.notify(shop.origin, 'completed', shop.stripe.show(session));
  await shop.drainJobs();
  expect(shop.mailbox.received.map(({ subject }) => subject)).toEqual(['Your order: The keeper talks']);

  session.isRefunded = true;
  await shop.runTimerAfter(DAY);
  expect(await shop.standing()).toEqual(['REFUNDED', 'locked']);
});

test.for(['marking', 'cancelling', 'ordering again', 'ordering at a new price'])(
  '%s finds a payment whose webhook was lost',
  async (action) => {
    const shop = await startShop();
    const { id, reference } = await shop.order();
    expect((await shop.moderator.refused(step('markOrderPaid', id))).message).toMatch(/Stripe says.*pending/);
    shop.stripe.pay(reference);

    if (action === 'marking') await shop.moderator.ask(step('markOrderPaid', id));
    if (action === 'cancelling') {
      expect((await shop.moderator.refused(step('cancelOrder', id))).message).toMatch(/paid order/);
    }
    if (action === 'ordering at a new price') await shop.reprice({ amount: 900, currency: 'EUR' });
    if (action.startsWith('ordering')) expect(await shop.order()).toMatchObject({ id, checkoutUrl: null });
    expect(await shop.standing()).toEqual(['PAID', 'open']);
  },
);

test('an order whose session expired unheard, or is unknown to Stripe, is not stuck', async () => {
  const shop = await startShop();
  const { sessions } = shop.stripe;
  await shop.order();
  sessions[0].status = 'expired';
  const second = await shop.order();
  sessions[1].status = 'expired';
  await shop.moderator.ask(step('cancelOrder', second.id));
  const third = await shop.order();
  sessions[2].id = 'cs_renamed_2';
  await shop.moderator.ask(step('cancelOrder', third.id));
  const fourth = await shop.order();
  sessions[3].id = 'cs_renamed_3';
  await shop.moderator.ask(step('markOrderPaid', fourth.id));
  expect(await shop.standing()).toEqual(['PAID', 'CANCELLED', 'CANCELLED', 'CANCELLED', 'open']);
});

test('a bank debit under way is not replaced by a second charge, and its failure ends the order', async () => {
  const shop = await startShop();
  const session = shop.stripe.pay((await shop.order()).reference, 'processing');
  await shop.reprice({ amount: 900, currency: 'EUR' });
  expect(await shop.refusedOrder()).toMatch(/under way/);
  session.intent!.status = 'requires_payment_method';
  await shop.runTimerAfter(HOUR);
  expect(await shop.standing()).toEqual(['CANCELLED', 'locked']);
});

test('a whole refund locks the article, whatever order the events come in, and it can be bought again', async () => {
  const shop = await startShop();
  const { stripe, origin } = shop;
  const first = stripe.pay((await shop.order()).reference);
  await stripe.notify(origin, 'completed', stripe.show(first));
  await stripe.send(origin, 'charge.refunded', { ...stripe.chargeOf(first), amount_refunded: 100 });
  expect(await stripe.send(origin, 'charge.refunded', { payment_intent: 'pi_other', refunded: true })).toBe(
    200,
  );
  expect(await shop.standing()).toEqual(['PAID', 'open']);
  first.isRefunded = true;
  await stripe.send(origin, 'charge.refunded', stripe.chargeOf(first));
  await stripe.notify(origin, 'completed', stripe.show(first));
  expect(await shop.standing()).toEqual(['REFUNDED', 'locked']);

  const second = Object.assign(stripe.pay((await shop.order()).reference), { isRefunded: true });
  await stripe.send(origin, 'charge.refunded', stripe.chargeOf(second));
  await stripe.notify(origin, 'completed', stripe.show(second));
  expect(await shop.standing()).toEqual(['REFUNDED', 'REFUNDED', 'locked']);
  await shop.drainJobs();
  expect(shop.mailbox.received).toEqual([]);
});

test('a dispute locks the article until it is won, and an inquiry does not', async () => {
  const shop = await startShop();
  const { stripe, origin } = shop;
  const session = stripe.pay((await shop.order()).reference);
  await stripe.notify(origin, 'completed', stripe.show(session));
  async function after(type: string, disputeStatus: string) {
    await stripe.send(origin, `charge.dispute.${type}`, stripe.disputeOf({ ...session, disputeStatus }));
    return shop.standing();
  }
  expect(await after('created', 'warning_needs_response')).toEqual(['PAID', 'open']);
  expect(await after('updated', 'needs_response')).toEqual(['DISPUTED', 'locked']);
  await stripe.notify(origin, 'completed', stripe.show(session));
  expect(await shop.standing()).toEqual(['DISPUTED', 'locked']);
  expect(await after('closed', 'won')).toEqual(['PAID', 'open']);

  // An event that was held up is put right by asking Stripe.
  session.disputeStatus = 'won';
  await after('updated', 'under_review');
  await shop.runTimerAfter(0);
  expect(await shop.standing()).toEqual(['PAID', 'open']);
  session.disputeStatus = 'lost';
  await shop.runTimerAfter(DAY);
  expect(await shop.standing()).toEqual(['DISPUTED', 'locked']);
});

test('a refund of one of two payments leaves the article open, and a refunded issue is locked', async () => {
  const shop = await startShop();
  const { moderator, reader } = shop;
  const invoice = await shop.order({ method: 'INVOICE' });
  expect((await moderator.refused(step('markOrderRefunded', invoice.id))).code).toBe('CONFLICT');
  await reader.ask(step('cancelOrder', invoice.id));
  const card = await shop.order();
  shop.stripe.pay(card.reference);
  for (const { id } of [card, invoice]) await moderator.ask(step('markOrderPaid', id));
  expect((await moderator.refused(step('markOrderRefunded', card.id))).message).toMatch(/Stripe says.*paid/);
  await moderator.ask(step('markOrderRefunded', invoice.id));
  expect(await shop.standing()).toEqual(['PAID', 'REFUNDED', 'open']);

  const issue = await createIssue(moderator, { public: true, price: { amount: 900, currency: 'EUR' } });
  const isLocked = async () =>
    (await reader.ask(`{ periodical(id: ${issue.id}) { isLocked } }`)).periodical.isLocked;
  expect(await isLocked()).toBe(true);
  const { id } = await shop.order({ articleId: null, periodicalId: issue.id, method: 'INVOICE' });
  await moderator.ask(step('markOrderPaid', id));
  expect(await isLocked()).toBe(false);
  await moderator.ask(step('markOrderRefunded', id));
  expect(await isLocked()).toBe(true);
});

test('a request that Stripe refuses names the cause and leaves no order in the way', async () => {
  const shop = await startShop(SILENT);
  for (const [amount, currency, message] of [
    [20, 'EUR', /€0\.20 is under the minimum.*invoice/],
    [100_000_000, 'EUR', /over the maximum/],
    [5000, 'IRR', /currency that cannot be paid by card/],
    [5124, 'KWD', /5\.124 has more decimals/],
    [100_050, 'MGA', /more decimals/],
  ] as const) {
    await shop.reprice({ amount, currency });
    expect(await shop.refusedOrder()).toMatch(message);
  }
  await shop.reprice({ amount: 200, currency: 'EUR' });
  shop.stripe.health.isFailing = true;
  expect(await shop.refusedOrder()).toMatch(/Try again later/);
  shop.stripe.health.isFailing = false;
  expect(await shop.standing()).toEqual(['locked']);
  const [placed, again] = await Promise.all([shop.order(), shop.order()]);
  expect([again.checkoutUrl, shop.stripe.lastAmount()]).toEqual([placed.checkoutUrl, 200]);
});

test.for(['CARD', 'INVOICE'])(
  'after a change of price, ordering by %s replaces the old order',
  async (method) => {
    const shop = await startShop();
    await shop.order({ method });
    await shop.reprice({ amount: 100, currency: 'EUR' });
    expect((await shop.order({ method })).price.formatted).toBe('€1.00');
    await shop.reprice({ amount: 100, currency: 'USD' });
    expect((await shop.order({ method })).price.formatted).toBe('$1.00');
    expect(await shop.standing()).toEqual(['PENDING', 'CANCELLED', 'CANCELLED', 'locked']);
    expect(shop.stripe.sessions.map(({ status }) => status)).toEqual(
      method === 'CARD' ? ['expired', 'expired', 'open'] : [],
    );
  },
);

test('a checkout page closes when its article is made free or unpublished', async () => {
  const shop = await startShop();
  const written = await shop.publish(shop.moderator);
  await shop.moderator.ask(
    `mutation { setArticlePrice(id: ${written}, price: { amount: 250, currency: "EUR" }) { id } }`,
  );
  await shop.order();
  await shop.order({ articleId: written });
  async function pages() {
    await shop.runTimerAfter(0);
    return shop.stripe.sessions.map(({ status }) => status);
  }
  expect(await pages()).toEqual(['open', 'open']);
  await shop.reprice(null);
  expect(await pages()).toEqual(['expired', 'open']);
  await shop.moderator.ask(step('unpublishArticle', written));
  expect(await pages()).toEqual(['expired', 'expired']);
});

test('an invoice says how to pay without its mail, and a late payer still gets an unpublished article', async () => {
  const shop = await startShop({ GLEANER_INVOICE_INSTRUCTIONS: 'Pay to IBAN XX00 1234.' });
  const { moderator, reader } = shop;
  const articleId = await shop.publish(moderator, { html: '<p>Under the third stone.</p>' });
  await moderator.ask(
    `mutation { setArticlePrice(id: ${articleId}, price: { amount: 250, currency: "EUR" }) { id } }`,
  );
  const { id, reference, paymentInstructions } = await shop.order({ articleId, method: 'INVOICE' });
  expect(paymentInstructions).toContain(`Pay to IBAN XX00 1234.\n\nPlease quote ${reference}`);

  await moderator.ask(step('unpublishArticle', articleId));
  const read = `{ keptCopy(articleId: ${articleId}) { html } nonsense: keptCopy(articleId: "x") { html } }`;
  expect(await reader.ask(read)).toEqual({ keptCopy: null, nonsense: null });
  expect(
    (await moderator.ask(step('markOrderPaid', id, 'paymentInstructions'))).result.paymentInstructions,
  ).toBeNull();
  expect((await reader.ask(read)).keptCopy.html).toContain('third stone');
  const bySlug = '{ keptCopy(slug: "A-Story") { title } }';
  expect(await reader.ask(bySlug)).toEqual({ keptCopy: { title: 'A story' } });
  expect(await (await shop.signInAs('READER')).ask(bySlug)).toEqual({ keptCopy: null });
  await shop.drainJobs();
  expect(shop.mailbox.sentTo(reader.email).at(-1)!.text).toContain('third stone');
});

test('where the server has no payment instructions, a moderator gives them to the buyer', async () => {
  const shop = await startShop();
  const { id } = await shop.order({ method: 'INVOICE' });
  const shown = async () =>
    (await shop.reader.ask(`{ order(id: ${id}) { awaitsInstructions paymentInstructions } }`)).order;
  expect((await shown()).awaitsInstructions).toBe(true);
  await shop.drainJobs();

  const tell = `mutation { setPaymentInstructions(id: ${id}, text: "Cash at the kiosk.") { id } }`;
  for (let click = 0; click < 2; click++) await shop.moderator.ask(tell);
  await shop.drainJobs();
  const told = expect.stringMatching(/Cash at the kiosk\.\s+Please quote INV-/);
  expect(await shown()).toEqual({ awaitsInstructions: false, paymentInstructions: told });
  expect(shop.mailbox.sentTo(shop.reader.email).slice(1)).toMatchObject([{ text: told }]);

  await shop.moderator.ask(step('markOrderPaid', id));
  expect((await shop.moderator.refused(tell)).code).toBe('CONFLICT');
});

test.for([HOUR, 3 * DAY])('a payment is found at once after the clock was %i ms fast', async (lead) => {
  const shop = await startShop();
  const { reference } = await shop.order();
  await shop.runTimerAfter(lead);
  advanceClock(-lead);
  const session = shop.stripe.pay(reference);
  async function standingAfterRecovery() {
    await recoverFromFastClock(shop.ctx);
    await shop.runTimerAfter(0);
    return shop.standing();
  }
  expect(await standingAfterRecovery()).toEqual(['PAID', 'open']);

  // The wait that a sound clock gives a paid order stands.
  await shop.runTimerAfter(HOUR);
  session.isRefunded = true;
  expect(await standingAfterRecovery()).toEqual(['PAID', 'open']);
});

test('nobody is asked to pay for what has been withdrawn, and who has paid by card is told', async () => {
  const shop = await startShop();
  const { moderator, reader } = shop;
  const price = { amount: 900, currency: 'EUR' };
  const articleId = await shop.publish(moderator);
  await moderator.ask(
    `mutation { setArticlePrice(id: ${articleId}, price: { amount: 250, currency: "EUR" }) { id } }`,
  );
  const issueOf = async (title: string) => ({
    articleId: null,
    periodicalId: (
      await createIssue(moderator, { title, public: true, filter: { origin: 'WRITTEN' }, price })
    ).id,
  });
  const invoices = [
    await shop.order({ articleId, method: 'INVOICE' }),
    await shop.order({ ...(await issueOf('One')), method: 'INVOICE' }),
  ];
  const card = await shop.order(await issueOf('Two'));
  shop.stripe.pay(card.reference);
  await shop.drainJobs();
  await moderator.ask(step('trashArticle', articleId));

  for (const { id } of invoices) {
    const { order } = await reader.ask(`{ order(id: ${id}) { paymentInstructions } }`);
    expect(order.paymentInstructions).toContain('do not pay');
    expect((await moderator.refused(step('markOrderPaid', id))).message).toContain('would get nothing');
  }
  await moderator.ask(step('markOrderPaid', card.id));
  await shop.drainJobs();
  expect(shop.mailbox.sentTo(reader.email).at(-1)).toMatchObject({
    text: expect.stringContaining('for a refund'),
    attachments: [],
  });
});
