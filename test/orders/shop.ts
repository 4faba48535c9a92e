import { checkDueOrders } from '../../src/audience/orders/index.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { startMailbox } from '../support/mailbox.js';
import { prose, startNewsroom } from '../support/newsroom.js';
import { startStripe } from './stripe-stand-in.js';

export const PLACE = `mutation ($input: PlaceOrderInput!) {
  placeOrder(input: $input) { id status reference checkoutUrl paymentInstructions price { amount formatted } }
}`;

/** A server that takes cards, with a reader and an article for €2.50. */
export async function startShop(settings: Record<string, string> = {}) {
  const [stripe, mailbox] = [await startStripe(), await startMailbox()];
  const app = await startNewsroom({
    ...stripe.settings,
    ...mailbox.settings,
    GLEANER_SESSION_HOURS: '1000',
    ...settings,
  });
  const reader = await app.signInAs('READER');
  const [articleId] = await givenArticles(app, [{ title: 'The keeper talks', text: prose('storm') }]);
  const reprice = (price: object | null) =>
    app.moderator.ask(
      `mutation ($price: MoneyInput) { setArticlePrice(id: ${articleId}, price: $price) { id } }`,
      { price },
    );
  await reprice({ amount: 250, currency: 'EUR' });
  return {
    ...app,
    stripe,
    mailbox,
    reader,
    articleId,
    reprice,
    order: async (input = {}) => (await reader.ask(PLACE, { input: { articleId, ...input } })).placeOrder,
    refusedOrder: async () => (await reader.refused(PLACE, { input: { articleId } })).message,
    /** The reader's orders, newest first, and whether the article is locked for them. */
    async standing() {
      const { myOrders, article } = await reader.ask(
        `{ myOrders { nodes { status } } article(id: ${articleId}) { isLocked } }`,
      );
      return [...myOrders.nodes.map(({ status }) => status), article.isLocked ? 'locked' : 'open'];
    },
    async runTimerAfter(milliseconds: number) {
      advanceClock(milliseconds);
      await checkDueOrders(app.ctx);
    },
  };
}
