import { formatMoney } from '../../articles/index.js';
import type { Context } from '../../platform/index.js';
import type { Order } from './order.entity.js';
import type { PaymentProvider } from './payment-provider.js';

/** The buyer is told what to pay and how, and a moderator marks the order paid. */
export const invoices: PaymentProvider = {
  isAvailable: () => true,

  start(ctx, order, { email }) {
    const reference = `INV-${order.id.padStart(6, '0')}`;
    const text = `You have ordered "${order.title}" for ${formatMoney(order)}.\n\n${howToPay(ctx, reference)}`;
    const mail = { to: email, subject: `Invoice ${reference}`, text };
    return Promise.resolve({ reference, checkoutUrl: null, mail });
  },

  check: () => Promise.resolve({ outcome: 'unknown' }),
  cancel: () => Promise.resolve({ outcome: 'abandoned' }),
};

/** Null unless the order is an unpaid invoice. */
export function paymentInstructionsOf(ctx: Context, { method, status, reference }: Order): string | null {
  return method === 'INVOICE' && status === 'PENDING' && reference ? howToPay(ctx, reference) : null;
}

function howToPay(ctx: Context, reference: string): string {
  return [
    ctx.config.invoiceInstructions ?? 'The newsroom will tell you how to pay.',
    `Please quote ${reference} with your payment. Your order is delivered as soon as it arrives.`,
  ].join('\n\n');
}
