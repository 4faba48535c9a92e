import { IsNull } from 'typeorm';
import { queueMail } from '../../platform/index.js';
import { OrderEntity } from './order.entity.js';
import type { PaymentProvider } from './payment-provider.js';
import { formatMoney } from './prices.js';

/** The buyer is mailed what to pay and how, and a moderator marks the order paid. */
export const invoices: PaymentProvider = {
  isAvailable: () => true,

  async start(ctx, order, { email }) {
    const reference = `INV-${order.id.padStart(6, '0')}`;
    const text = [
      `You have ordered "${order.title}" for ${formatMoney(order)}.`,
      ctx.config.invoiceInstructions ?? 'The newsroom will tell you how to pay.',
      `Please quote ${reference} with your payment. Your order is delivered as soon as it arrives.`,
    ].join('\n\n');
    await ctx.transaction(async (tx) => {
      const claim = await tx.manager.update(
        OrderEntity,
        { id: order.id, reference: IsNull() },
        { reference },
      );
      if (claim.affected) await queueMail(tx, { to: email, subject: `Invoice ${reference}`, text });
    });
    return { reference, checkoutUrl: null };
  },

  cancel: () => Promise.resolve(),
};
