import { expect, test } from 'vitest';
import { openConsole } from '../support/console.js';
import { prose, step } from '../support/newsroom.js';
import { startShop } from './shop.js';

test('an article is priced as it is published, bought by invoice, read once unpublished, and refunded', async () => {
  const shop = await startShop();
  const id = await shop.draft(shop.moderator, {
    html: `<p>${prose('tide')}</p><p>Under the third stone.</p>`,
  });
  await shop.moderator.ask(step('submitArticle', id));
  const desk = await openConsole(shop, shop.moderator);
  const dialog = desk.page.getByRole('dialog');
  const press = (name: string) => desk.page.getByRole('button', { name, exact: true }).last().click();
  await desk.page.goto(`/newsroom/review/${id}`);
  await press('Publish');
  await dialog.getByLabel('Amount').fill('20000');
  await dialog.getByLabel('Currency').fill('HUF');
  await desk.page.getByRole('option', { name: 'HUF' }).click();
  await desk.checkScreen('review-publish-priced');
  await press('Publish');
  await desk.see('The article is published.');
  expect(
    (await shop.visitor.ask(`{ article(id: ${id}) { price { amount currency } } }`)).article.price,
  ).toEqual({
    amount: 2_000_000,
    currency: 'HUF',
  });

  const { page, see, checkScreen } = await openConsole(shop, shop.reader);
  await page.goto(`/read/${id}`);
  await page.getByRole('button', { name: /Pay HUF\s20,000\.00 by invoice/ }).click();
  await see('The newsroom will tell you how to pay');
  await desk.page.goto('/newsroom/queue/invoices');
  await desk.see('Not told how to pay');
  await desk.checkScreen('queue-unpaid');
  await press('Say how to pay');
  await dialog.getByLabel('How to pay').fill('Pay to IBAN XX00 1234.');
  await desk.checkScreen('queue-instructions');
  await press('Tell the buyer');
  await desk.see('The buyer is told how to pay.');
  await page.reload();
  await see('Pay to IBAN XX00 1234.');
  await checkScreen('reader-invoice');
  const { orders } = await shop.moderator.ask('{ orders { nodes { id } } }');
  await shop.moderator.ask(step('unpublishArticle', id));
  await shop.moderator.ask(step('markOrderPaid', orders.nodes[0].id));
  await page.reload();
  await page.getByRole('link', { name: 'Read', exact: true }).click();
  await see('Under the third stone.');
  await checkScreen('reader-kept-copy');
  await page.goto('/read/slug/a-story');
  await see('Under the third stone.');

  await desk.page.goto('/newsroom/queue/invoices?status=PAID');
  await desk.see('A story');
  await desk.checkScreen('queue-paid');
  await press('Mark refunded');
  await press('It is refunded');
  await desk.see('No paid orders');
  await page.reload();
  await see('There is no such article');
}, 180_000);
