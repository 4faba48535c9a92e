export { bringOrdersBack, checkDueOrders, recheckCheckouts } from './check-orders.js';
export { eraseOrders } from './erase-orders.js';
export { awaitsInstructions, paymentInstructionsOf, setPaymentInstructions } from './invoices.js';
export { mailOrder } from './mail-order.js';
export * from './order.entity.js';
export * from './orders.js';
export { paymentMethods } from './payments.js';
export * from './prices.js';
export { receiveStripeEvent } from './stripe-events.js';
