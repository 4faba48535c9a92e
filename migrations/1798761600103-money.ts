import { SqlMigration } from './sql-migration.js';

// Amounts were shown with the decimals of `Intl`, which gives these currencies none although ISO 4217 does.
const FACTOR_OF_SHOWN = `(select unnest('{AFN,ALL,IRR,KPW,LAK,LBP,MGA,MMK,RSD,SLL,SOS,SYP,YER}'::text[]), 100
  union all select 'IQD', 1000) as unit (currency, factor)`;
// Stripe was sent them unchanged, and counts these in another unit than ISO 4217.
const FACTOR_OF_CHARGED = `(values ('MGA', 100), ('ISK', 0.01), ('UGX', 0.01)) as unit (currency, factor)`;
const WENT_TO_STRIPE = `(method = 'CARD' and reference is not null)`;

/** Prices and invoices keep the sum that readers were shown, and card orders the sum that Stripe asked for. */
function rescale(operator: '*' | '/'): string {
  const scaled = (amount: string): string =>
    `greatest(1, round(${amount}::numeric ${operator} factor))::bigint`;
  // One that would not fit is over 21 million, and so was not meant as whole units.
  const fits = (amount: string): string => `${scaled(amount)} <= 2147483647`;
  const price = `(price ->> 'amount')`;
  const prices = ['articles', 'periodicals'].map(
    (table) => `update ${table} set price = jsonb_set(price, '{amount}', to_jsonb(${scaled(price)}))
      from ${FACTOR_OF_SHOWN} where price is not null and price ->> 'currency' = unit.currency and ${fits(price)};`,
  );
  return `${prices.join('\n')}
    update orders set amount = ${scaled('amount')} from ${FACTOR_OF_SHOWN}
      where orders.currency = unit.currency and not ${WENT_TO_STRIPE} and ${fits('amount')};
    update orders set amount = ${scaled('amount')} from ${FACTOR_OF_CHARGED}
      where orders.currency = unit.currency and ${WENT_TO_STRIPE} and ${fits('amount')};`;
}

export class Money1798761600103 extends SqlMigration {
  protected readonly apply = `
    alter table orders add payment_id text, add check_at timestamptz, add instructions text;
    create index on orders (payment_id);
    create index on orders (check_at);
    alter table digest_plans add price jsonb;
    ${rescale('*')}

    -- Stripe refused these, and they stood in the way of a new order.
    update orders set status = 'CANCELLED' where method = 'CARD' and status = 'PENDING' and reference is null;
    -- Their payment, refund or dispute may have gone unheard.
    update orders set check_at = created_at where ${WENT_TO_STRIPE};
  `;

  protected readonly revert = `
    ${rescale('/')}
    update orders set status = 'CANCELLED' where status in ('REFUNDED', 'DISPUTED');
    alter table digest_plans drop price;
    alter table orders drop payment_id, drop check_at, drop instructions;
  `;
}
