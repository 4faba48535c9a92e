import { expect, test } from 'vitest';
import { graphqlClient } from '../support/app.js';
import { serve } from '../support/loopback.js';
import { startMailbox } from '../support/mailbox.js';
import { startNewsroom, step } from '../support/newsroom.js';
import { startStripe } from '../orders/stripe-stand-in.js';

const FEED = `<rss version="2.0"><channel><title>Harbour News</title>
  <item><title>Old lighthouse to close</title><link>https://harbour.example.org/lighthouse</link>
    <description>The lamp on the northern pier goes dark in March, after ninety years.</description></item>
</channel></rss>`;
const PAID_WORDS = 'the logbook lies under the third stone';
const BODY = `<p>The last keeper has agreed to talk about his forty winters above the bay.</p>
  <p>He says that ${PAID_WORDS}, and that no inspector ever found it.</p>`;

test('a gathered item becomes a paid, delivered and rated article, which decides who gets the next digest', async () => {
  const [mailbox, stripe] = [await startMailbox(), await startStripe()];
  const site = await serve((_, response) => response.end(FEED));
  const app = await startNewsroom({ ...mailbox.settings, ...stripe.settings });
  const { moderator, visitor } = app;
  const admin = await app.signInAs('ADMIN');
  const [writer, rival] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  async function lastMailTo(address: string) {
    await app.drainJobs();
    return mailbox.sentTo(address).at(-1)!;
  }

  // A reader registers by mail, and follows a category.
  const email = 'reader@example.org';
  await visitor.ask(`mutation { register(email: "${email}") }`);
  const [, token] = /token=([\w-]+)/.exec((await lastMailTo(email)).text!)!;
  const { verifyEmail } = await visitor.ask(
    `mutation { verifyEmail(token: "${token}", name: "Reader", password: "a long enough password") { token } }`,
  );
  const reader = graphqlClient(app.origin, verifyEmail.token);
  const coast = await app.category('Coast');
  await reader.ask(
    `mutation { subscribe(input: { interest: { categoryId: ${coast} }, frequency: AT_ONCE }) { id } }`,
  );

  // The item is gathered, and its digest is distributed.
  const { addSource } = await admin.ask(
    `mutation { addSource(input: { adapter: "rss", url: "${site}/feed" }) { id } }`,
  );
  await admin.ask(step('runSource', addSource.id));
  const offerDigest = async () => {
    const id = await app.digest({ title: 'The harbour', filter: { sourceId: addSource.id } });
    return { ...(await app.distribute())[0], digestId: id };
  };
  const offer = await offerDigest();
  expect(offer.author.id).toBe(writer.id);
  expect((await lastMailTo(writer.email)).subject).toContain('The harbour');
  expect(
    (await writer.ask(`{ digest(id: ${offer.digestId}) { entries { article { title } } } }`)).digest,
  ).toEqual({
    entries: [{ article: { title: 'Old lighthouse to close' } }],
  });

  // It is written up, priced and published. The subscriber is sent the teaser only.
  const id = await app.draft(writer, { title: 'The keeper talks', html: BODY, assignmentId: offer.id });
  await app.categorise(id, coast);
  await writer.ask(step('submitArticle', id));
  await moderator.ask(
    `mutation { setArticlePrice(id: ${id}, price: { amount: 250, currency: "EUR" }) { id } }`,
  );
  await moderator.ask(step('publishArticle', id));
  const announcement = await lastMailTo(email);
  expect(announcement.text).toContain('The keeper talks');
  expect(`${announcement.text} ${announcement.html}`).not.toContain('third stone');

  // Payment unlocks it, online and by mail.
  const read = async () => (await reader.ask(`{ article(id: ${id}) { text } }`)).article.text;
  const { placeOrder } = await reader.ask(
    `mutation { placeOrder(input: { articleId: ${id} }) { reference } }`,
  );
  expect(await read()).not.toContain(PAID_WORDS);
  expect(
    await stripe.notify(app.origin, 'completed', { id: placeOrder.reference, payment_status: 'paid' }),
  ).toBe(200);
  expect((await lastMailTo(email)).text).toContain(PAID_WORDS);
  expect(await read()).toContain(PAID_WORDS);

  // With nothing else changed, the reader's vote alone decides who is offered the next digest.
  async function nextAuthorAfter(stars: number) {
    await reader.ask(`mutation { rateArticle(id: ${id}, stars: ${stars}) { id } }`);
    const { author, digestId } = await offerDigest();
    await moderator.ask(`mutation { deleteDigest(id: ${digestId}) }`);
    return author.id;
  }
  await reader.ask(`mutation { recordView(id: ${id}) }`);
  expect(await nextAuthorAfter(1)).toBe(rival.id);
  expect(await nextAuthorAfter(5)).toBe(writer.id);
});
