import { expect, test } from 'vitest';
import { Money1798761600103 } from '../../migrations/1798761600103-money.js';
import { createIssue } from '../periodicals/support.js';
import { startShop } from './shop.js';

const plain = (formatted: string) => formatted.replace(/\s/g, ' ');

test('Stripe is asked for the sum that the buyer is shown', async () => {
  const shop = await startShop();
  for (const [amount, currency, shown, inStripesUnit] of [
    [2_000_000, 'HUF', 'HUF 20,000.00', 2_000_000],
    [1_500_000, 'IDR', 'IDR 15,000.00', 1_500_000],
    [50_000, 'RSD', 'RSD 500.00', 50_000],
    [500, 'JPY', '¥500', 500],
    [500, 'ISK', 'ISK 500', 50_000],
    [5000, 'UGX', 'UGX 5,000', 500_000],
    [900_000, 'MGA', 'MGA 9,000.00', 9000],
    [5120, 'KWD', 'KWD 5.120', 5120],
  ] as const) {
    await shop.reprice({ amount, currency });
    const { price } = await shop.order();
    expect([plain(price.formatted), shop.stripe.lastAmount()]).toEqual([shown, inStripesUnit]);
  }
  const { currencies } = await shop.visitor.ask('{ currencies { code decimals } }');
  expect(currencies).toContainEqual({ code: 'HUF', decimals: 2 });
  expect(currencies).toContainEqual({ code: 'IQD', decimals: 3 });
});

test('stored prices and invoices keep the sum that was shown, and card orders the sum that was charged', async () => {
  const shop = await startShop();
  const { db } = shop.ctx;
  const issue = await createIssue(shop.moderator, { public: true });
  const { reference } = await shop.order();
  shop.stripe.pay(reference);
  const migration = new Money1798761600103();
  const runner = db.dataSource.createQueryRunner();
  await migration.down(runner);
  await runner.query(`
    update articles set price = '{"amount": 500, "currency": "RSD"}';
    update periodicals set price = '{"amount": 2500, "currency": "IQD"}';
    insert into orders (user_id, title, created_at, amount, currency, method, status, reference)
    select ${shop.reader.id}, 'Old', now(), * from (values
      (500, 'RSD', 'INVOICE', 'PENDING', 'INV-1'), (500, 'RSD', 'CARD', 'PAID', 'cs_1'),
      (50000, 'ISK', 'CARD', 'PAID', 'cs_2'), (9000, 'MGA', 'CARD', 'PAID', 'cs_3'),
      (500, 'ISK', 'CARD', 'PENDING', null), (99999999, 'LAK', 'INVOICE', 'PAID', 'INV-2')) as old`);
  await migration.up(runner);
  await runner.release();
  await shop.runTimerAfter(0);

  const { article, periodical, myOrders } = await shop.reader.ask(`{
    article(id: ${shop.articleId}) { price { formatted } }
    periodical(id: ${issue.id}) { price { formatted } }
    myOrders { nodes { status price { formatted } } }
  }`);
  expect([article, periodical].map(({ price }) => plain(price.formatted))).toEqual([
    'RSD 500.00',
    'IQD 2,500.000',
  ]);
  expect(
    myOrders.nodes.toReversed().map(({ status, price }) => `${status} ${plain(price.formatted)}`),
  ).toEqual([
    'PAID €2.50',
    'PENDING RSD 500.00',
    'PAID RSD 5.00',
    'PAID ISK 500',
    'PAID MGA 9,000.00',
    'CANCELLED ISK 500',
    'PAID LAK 999,999.99',
  ]);
});
