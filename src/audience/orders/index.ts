export { eraseOrders } from './erase-orders.js';
export { mailOrder } from './mail-order.js';
export * from './order.entity.js';
export * from './orders.js';
export * from './prices.js';
export { receiveStripeEvent } from './stripe-checkout.js';
