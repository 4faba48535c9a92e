import { z } from 'zod';
import { requirePermission, UserEntity } from '../../accounts/index.js';
import { formatMoney } from '../../articles/index.js';
import {
  checkInput,
  queueMail,
  Refusal,
  requireRow,
  shortText,
  type Context,
  type Mail,
} from '../../platform/index.js';
import { OrderEntity, type Order } from './order.entity.js';
import type { PaymentProvider } from './payment-provider.js';
import { isWithdrawn, nothingToDeliver } from './withdrawn.js';

const NO_INSTRUCTIONS = 'The newsroom will tell you how to pay, by e-mail and in your list of orders.';
const DO_NOT_PAY =
  'Please do not pay: what you ordered has been withdrawn. If you have paid, tell the newsroom.';

const instructionsSchema = z.object({ text: shortText(2000) });

/** The buyer is told what to pay and how, and a moderator marks the order paid. */
export const invoices: PaymentProvider = {
  isAvailable: () => true,

  start(ctx, order, { email }) {
    const reference = `INV-${order.id.padStart(6, '0')}`;
    const mail = invoiceMail(ctx, { ...order, reference }, email);
    return Promise.resolve({ reference, checkoutUrl: null, mail });
  },

  check: () => Promise.resolve({ outcome: 'unknown' }),
  cancel: () => Promise.resolve({ outcome: 'abandoned' }),
};

/** Moderators see no buyer's address, so this is their way to say how to pay. */
export async function setPaymentInstructions(ctx: Context, id: string, input: unknown): Promise<Order> {
  requirePermission(ctx.actor, 'manage orders');
  const { text } = checkInput(instructionsSchema, input);
  return ctx.transaction(async (tx) => {
    const before = await requireRow(tx, OrderEntity, id, { lock: true });
    if (!isUnpaidInvoice(before)) {
      throw new Refusal('CONFLICT', 'Only an unpaid invoice has payment instructions.');
    }
    if (await isWithdrawn(tx, before)) throw nothingToDeliver();
    if (before.instructions === text) return before;
    const order = await tx.manager.save(OrderEntity, { ...before, instructions: text });
    const buyer = await requireRow(tx, UserEntity, order.userId ?? '');
    await queueMail(tx, invoiceMail(ctx, order, buyer.email));
    return order;
  });
}

export async function paymentInstructionsOf(ctx: Context, order: Order): Promise<string | null> {
  if (!isUnpaidInvoice(order)) return null;
  return (await isWithdrawn(ctx.db, order)) ? DO_NOT_PAY : howToPay(ctx, order);
}

export function awaitsInstructions(ctx: Context, order: Order): boolean {
  return isUnpaidInvoice(order) && !(order.instructions ?? ctx.config.invoiceInstructions);
}

function isUnpaidInvoice({ method, status, reference }: Order): boolean {
  return method === 'INVOICE' && status === 'PENDING' && reference !== null;
}

function howToPay(ctx: Context, order: Order): string {
  return [
    order.instructions ?? ctx.config.invoiceInstructions ?? NO_INSTRUCTIONS,
    `Please quote ${order.reference} with your payment. Your order is delivered as soon as it arrives.`,
  ].join('\n\n');
}

function invoiceMail(ctx: Context, order: Order, to: string): Mail {
  const text = `You have ordered "${order.title}" for ${formatMoney(order)}.\n\n${howToPay(ctx, order)}`;
  return { to, subject: `Invoice ${order.reference}`, text };
}
